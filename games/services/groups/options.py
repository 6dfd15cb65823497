"""A group's name, link, chat hook and other settings."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.limits import HOUR, Limit
from accounts.delivery import destinations
from accounts.delivery.notice import Notice
from accounts.links import absolute
from accounts.models import User
from games.models import Claim, Game, Group, new_token
from games.selectors import groups
from games.services.changes import changing, changing_all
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
def renew_link(group: Group, by: Actor, *, with_screens: bool = False) -> None:
    """Kill every invitation to the group, and make a new link.

    A shared screen shows the new one too, so `with_screens` withdraws those.
    """
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    if with_screens:
        for game in group.games.exclude(screen_key="").order_by("pk").only("pk"):
            with changing(game) as locked:
                locked.screen_key = ""
    replace_link(group, is_open=True)


@transaction.atomic
def close_link(group: Group, by: Actor) -> None:
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    if group.link_is_open:
        replace_link(group, is_open=False)


def replace_link(group: Group, *, is_open: bool) -> None:
    """Give a locked group and its open games new keys. The claims that came by the old ones end."""
    old_key = group.link_key
    group.link_key = new_token()
    group.link_is_open = is_open
    group.save(update_fields=["link_key", "link_is_open"])
    groups.open_claims(group).update(state=Claim.State.REFUSED)
    first_game = Game.objects.filter(invite_key=old_key).values_list("pk", flat=True)
    with changing_all({*groups.open_game_ids(group), *first_game}) as games:
        for game in games:
            game.invite_key = group.link_key if game.invite_key == old_key else new_token()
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
