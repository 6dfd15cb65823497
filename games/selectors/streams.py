"""What open streams follow, read for many of them at once."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from accounts.models import User
from games.models import Game, Seat

from .mine import prompts_for_people


class FollowedTable(NamedTuple):
    version: int
    seats: dict[int, int]  # each person's seat number, by their id


def followed_tables(codes: Collection[str]) -> dict[str, FollowedTable]:
    """The tables that still exist, by their codes."""
    versions = Game.objects.filter(code__in=codes).values_list("code", "version")
    tables = {code: FollowedTable(version, {}) for code, version in versions}
    seats = Seat.objects.filter(game__code__in=tables, user__isnull=False)
    for code, user, number in seats.values_list("game__code", "user", "number"):
        tables[code].seats[user] = number
    return tables


def waiting_counts(users: Collection[int]) -> dict[int, int]:
    """How many games wait for each person. Whoever is blocked or deleted is left out."""
    prompts = prompts_for_people().filter(seat__user__in=users)
    counts = Counter(prompts.values_list("seat__user", flat=True))
    active = User.objects.filter(pk__in=users, is_active=True)
    return {user: counts[user] for user in active.values_list("pk", flat=True)}
