"""The addresses of a game's pages."""

from django.urls import reverse

from accounts.links import absolute
from games.models import Game, Group, Link
from games.selectors import links

Purpose = Link.Purpose


def game_path(route: str, code: str, key: str = "", **query: str | int) -> str:
    """The path of one of a game's routes, with a spectator's `key` if there is one."""
    return reverse(route, args=[code], query={"key": key, **query} if key else query)


def group_link(group: Group) -> str:
    """The link that makes members, or nothing while it is closed."""
    return _join_link(group, Purpose.GROUP) if group.link_is_open else ""


def invitation_link(game: Game) -> str:
    """The link to a seat in this one lobby, which makes nobody a member of its group."""
    is_closed = game.group and not game.group.link_is_open
    return "" if is_closed else _join_link(game, Purpose.INVITATION)


def _join_link(owner: Game | Group, purpose: Link.Purpose) -> str:
    key = links.key_of(owner, purpose)
    return key and absolute(reverse("join", args=[key]))


def way_back_path(group: Group) -> str:
    """Where a member who has joined a second time asks for their first place."""
    if group.link_is_open:
        return reverse("been_here", args=[links.key_of(group, Purpose.GROUP)])
    return reverse("way_back", query={"next": group.get_absolute_url()})
