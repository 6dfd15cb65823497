"""Changing a group's name, link, webhook and other settings."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo
from accounts.common.limits import HOUR, Limit
from accounts.delivery import destinations
from accounts.delivery.notice import Notice
from accounts.links import absolute
from accounts.models import User
from games.models import Group, HandOver, Link
from games.selectors import groups, hand_overs
from games.services.changes import changing_all
from games.services.checks import Actor

from . import membership

Purpose = Link.Purpose

CHAT_HOOKS = Limit("chat hooks", 10, HOUR)  # a person


@transaction.atomic
def change(group: Group, by: Actor, settings: Mapping[str, object]) -> None:
    """Save these settings on the group. Open games that had its old name get the new one."""
    group = membership.hold_as_host(group, by)
    old_name = group.name
    for field, value in settings.items():
        setattr(group, field, value)
    group.save(update_fields=settings)
    if "language" in settings and (hook := group.chat_hook):
        hook.keys["language"] = group.language
        hook.save(update_fields=["keys"])
    with changing_all(groups.open_game_ids(group)) as games:
        for game in games:
            if game.title == old_name:
                game.title = group.name


@transaction.atomic
def renew_link(group: Group, by: Actor, *, with_other_links: bool = False) -> None:
    """Withdraw every invitation to the group, and make a new link.

    `with_other_links` also withdraws the links that a removed member may have kept: those for
    shared screens, seats and spectators.
    """
    group = membership.hold_as_host(group, by)
    membership.make_link(group)
    _set_link_open(group, is_open=True)
    purposes = [Purpose.INVITATION]
    if with_other_links:
        purposes += [Purpose.SCREEN, Purpose.SEAT, Purpose.SPECTATOR]
    of_its_games = Link.objects.filter(game__group=group, purpose__in=purposes).working()
    showing = of_its_games.exclude(purpose=Purpose.INVITATION).values_list("game", flat=True)
    with changing_all({*groups.open_game_ids(group), *showing}) as games:
        of_its_games.withdraw()
        for game in games:
            if game.in_lobby:
                game.links.create(purpose=Purpose.INVITATION)


@transaction.atomic
def close_link(group: Group, by: Actor) -> None:
    """Let nobody new in. The link still takes members to their games."""
    group = membership.hold_as_host(group, by)
    if not group.link_is_open:
        raise AlreadySo
    _set_link_open(group, is_open=False)
    with changing_all(groups.open_game_ids(group)):
        pass  # the new version has an open lobby take its invitation down


def _set_link_open(group: Group, *, is_open: bool) -> None:
    """Open or close the link. Whoever asked for a place by the old one is turned down."""
    group.link_is_open = is_open
    group.save(update_fields=["link_is_open"])
    hand_overs.asked().filter(group=group).update(state=HandOver.State.REFUSED)


def set_chat_hook(group: Group, by: User, url: str) -> None:
    """Set the group's webhook if a test post gets through. An empty URL removes it."""
    membership.require_group_host(group, by)
    if url:
        CHAT_HOOKS.spend(by.pk)
        line = _("This group’s games will post here.")
        destinations.try_webhook(
            url, Notice(group.name, (line,), absolute(group.get_absolute_url()))
        )
    store_chat_hook(group, by, url)


@transaction.atomic
def store_chat_hook(group: Group, by: Actor, url: str) -> None:
    """Store a tested webhook for the group and its open games, and delete their old ones."""
    group = membership.hold_as_host(group, by)
    old = [group.chat_hook]
    reader = {"language": group.language, "zone": timezone.get_current_timezone_name()}
    group.chat_hook = destinations.add_webhook(url, reader, f"group {group.code}") if url else None
    group.save(update_fields=["chat_hook"])
    with changing_all(groups.open_game_ids(group)) as games:
        for game in games:
            old.append(game.chat_hook)
            game.chat_hook = group.chat_hook
    for hook in set(filter(None, old)):
        hook.delete()
