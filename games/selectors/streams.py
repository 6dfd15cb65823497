"""What open streams follow, read for many of them at once."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from accounts.models import User
from games.models import Game, Member, Seat

from .mine import prompts_for_people
from .screens import working_key


class FollowedTable(NamedTuple):
    version: int
    keys: set[str]  # those that have been given out to spectators, and still work
    seats: dict[int, int]  # each person's seat number, by their id


def followed_tables(codes: Collection[str]) -> dict[str, FollowedTable]:
    """The tables that still exist, by their codes."""
    games = Game.objects.filter(code__in=codes)
    keys = ("spectator_key", "screen_key", "share_key")
    tables = {
        game.code: FollowedTable(
            game.version, {game.spectator_key, working_key(game), game.share_key} - {""}, {}
        )
        for game in games.only("code", "version", "group", "ended_at", *keys)
    }
    seats = Seat.objects.filter(game__code__in=tables, user__isnull=False)
    for code, user, number in seats.values_list("game__code", "user", "number"):
        tables[code].seats[user] = number
    return tables


def members_who_may_watch(codes: Collection[str]) -> set[tuple[str, int | None]]:
    """Each of these tables' codes with each person whom its group still lets watch."""
    members = Member.objects.filter(
        group__games__code__in=codes, group__members_may_watch=True, status=Member.Status.ACTIVE
    )
    return set(members.values_list("group__games__code", "user"))


def waiting_counts(users: Collection[int]) -> dict[int, int]:
    """How many games wait for each person. Whoever is blocked or deleted is left out."""
    prompts = prompts_for_people().filter(seat__user__in=users)
    counts = Counter(prompts.values_list("seat__user", flat=True))
    active = User.objects.filter(pk__in=users, is_active=True)
    return {user: counts[user] for user in active.values_list("pk", flat=True)}
