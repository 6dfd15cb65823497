"""The addresses of a game's pages."""

from functools import lru_cache

from django.urls import reverse
from django.utils.http import urlencode

from accounts.links import absolute
from games.models import Game, Group


def game_path(route: str, code: str, key: str = "", **query: str | int) -> str:
    """The path of one of a game's routes, with a spectator's `key` if there is one."""
    parameters = {"key": key, **query} if key else query
    path = cached_reverse(route, code)
    return f"{path}?{urlencode(parameters)}" if parameters else path


def invite_link(game: Game) -> str:
    """The link that brings friends to a game: its group's if it has one. A closed link is empty."""
    return group_link(game.group) if game.group else seat_only_link(game)


def group_link(group: Group) -> str:
    return absolute(reverse("join", args=[group.link_key])) if group.link_is_open else ""


def seat_only_link(game: Game) -> str:
    """The invitation to this one game, which makes nobody a member of its group."""
    is_closed = game.group and not game.group.link_is_open
    return "" if is_closed else absolute(reverse("join", args=[game.invite_key]))


def link_with_key(route: str, game: Game, key: str) -> str:
    """The whole address that opens a page to whoever has it, or nothing if there is no key."""
    return absolute(game_path(route, game.code, key)) if key else ""


@lru_cache(4000)
def cached_reverse(route: str, *arguments: object) -> str:
    """Reverse a route once. Every look at a table needs the same dozen."""
    return reverse(route, args=arguments)
