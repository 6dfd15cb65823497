"""A group's name, link, chat hook and other settings."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.limits import HOUR, Limit
from accounts.delivery import destinations
from accounts.delivery.notice import Notice
from accounts.links import absolute
from accounts.models import User
from games.models import Claim, Group, new_token
from games.selectors import groups
from games.services.changes import changing_all
from games.services.checks import Actor

from . import claims, membership

CHAT_HOOKS = Limit("chat hooks", 10, HOUR)  # a person


@transaction.atomic
def change(group: Group, by: Actor, settings: Mapping[str, object]) -> None:
    """Store these fields of the group. Its open games follow a new name."""
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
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
    """Kill every invitation to the group, and make a new link.

    `with_other_links` also withdraws what somebody who is removed may have kept: the links to
    shared screens, to seats, and for spectators.
    """
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    old_key = group.link_key
    group.link_key = new_token()
    group.link_is_open = True
    group.save(update_fields=["link_key", "link_is_open"])
    groups.open_claims(group).update(state=Claim.State.REFUSED)
    is_affected = Q(status__in=groups.OPEN) | Q(invite_key=old_key) | ~Q(screen_key="")
    with changing_all(set(group.games.filter(is_affected).values_list("pk", flat=True))) as games:
        for game in games:
            game.invite_key = group.link_key if game.invite_key == old_key else new_token()
            if with_other_links:
                game.screen_key = game.spectator_key = ""
                game.seats.update(handover_key="")
        claims.show_to_host(group, games)


@transaction.atomic
def close_link(group: Group, by: Actor) -> None:
    """Let nobody new in. The link still takes members to their games."""
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    if not group.link_is_open:
        return
    group.link_is_open = False
    group.save(update_fields=["link_is_open"])
    groups.open_claims(group).update(state=Claim.State.REFUSED)
    with changing_all(groups.open_game_ids(group)) as games:
        for game in games:
            game.changed_at = timezone.now()  # so that an open lobby takes its invitation down
        claims.show_to_host(group, games)


def set_chat_hook(group: Group, by: User, url: str) -> None:
    """Have the group's games post to a webhook, if a test post gets through. Empty turns it off."""
    membership.require_group_host(group, by)
    if url:
        CHAT_HOOKS.spend(by.pk)
        line = _("This group’s games will post here.")
        destinations.try_chat(url, Notice(group.name, (line,), absolute(group.get_absolute_url())))
    store_chat_hook(group, by, url)


@transaction.atomic
def store_chat_hook(group: Group, by: Actor, url: str) -> None:
    """Put a webhook that has been tried in place of the group's, and its open games' own."""
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    old = [group.chat_hook]
    reader = {"language": group.language, "zone": timezone.get_current_timezone_name()}
    group.chat_hook = destinations.add_chat(url, reader, f"group {group.code}") if url else None
    group.save(update_fields=["chat_hook"])
    with changing_all(groups.open_game_ids(group)) as games:
        for game in games:
            old.append(game.chat_hook)
            game.chat_hook = group.chat_hook
    for hook in set(filter(None, old)):
        hook.delete()
