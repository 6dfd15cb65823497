"""Counting wins, tricks and games, which the database sums from the members' credits.

Seasons, the standings, a player's page, the search and Download my data all use these counts.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple, TypeVar

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from accounts.models import User
from games.models import Credit, Game, Member, Season

Player = TypeVar("Player")

WON = Q(place=0)


class Totals(NamedTuple):
    wins: int = 0
    tricks: int = 0
    games: int = 0


class Person(NamedTuple):
    code: str
    name: str


class CreditAt(NamedTuple):
    """A game's credit to somebody who still has an account or a browser."""

    seat: int
    held_to_end: bool
    user: int
    code: str  # of their page
    season: int  # its number


def totals_of(credits: QuerySet[Credit]) -> Totals:
    return _added(totals_by_member(credits).values())


def totals_by_member(credits: QuerySet[Credit]) -> dict[int, Totals]:
    return {member: Totals(*totals) for member, *totals in _summed_by(credits, "member")}


def totals_by_person(credits: QuerySet[Credit]) -> dict[Person, Totals]:
    """Add up each person's places in several groups. A deleted account is left out."""
    by_member = totals_by_member(credits)
    members = Member.objects.filter(pk__in=by_member, user__isnull=False)
    places = defaultdict(list)
    for member, code, name in members.values_list("pk", "user__code", "user__name"):
        places[Person(code, name)].append(by_member[member])
    return {person: _added(totals) for person, totals in places.items()}


def ranked(totals: Mapping[Player, Totals]) -> list[tuple[int, Player, Totals]]:
    """Rank by wins, then by tricks, and then by fewer games. Those who are level share a rank."""
    merit = {player: (-wins, -tricks, games) for player, (wins, tricks, games) in totals.items()}
    order = sorted(merit.values())
    best_first = sorted(totals, key=merit.__getitem__)
    return [(order.index(merit[player]) + 1, player, totals[player]) for player in best_first]


def champions_of(seasons: Iterable[Season]) -> dict[int, list[str]]:
    """The names of those who lead or have won each season, by its id."""
    tables: dict[int, dict[int, Totals]] = {season.pk: {} for season in seasons}
    credits = Credit.objects.filter(season__in=tables)
    for season, member, *totals in _summed_by(credits, "season", "member"):
        tables[season][member] = Totals(*totals)
    first = {
        season: [member for rank, member, _totals in ranked(table) if rank == 1]
        for season, table in tables.items()
    }
    members = Member.objects.in_bulk(list(chain(*first.values())))
    return {season: [str(members[pk]) for pk in ids] for season, ids in first.items()}


def credits_of(user: User) -> QuerySet[Credit]:
    return Credit.objects.filter(member__in=user.memberships.values("pk"))


def credits_seen_by(viewer: User) -> QuerySet[Credit]:
    """The credits that the viewer may see: all in their groups, and elsewhere only their own
    games'.
    """
    in_groups = viewer.memberships.filter(status=Member.Status.ACTIVE)
    seen = Q(member__in=Member.objects.filter(group__in=in_groups.values("group")).values("pk"))
    if elsewhere := list(viewer.memberships.exclude(status=Member.Status.ACTIVE)):
        seen |= Q(game__in=Credit.objects.filter(member__in=elsewhere).values("game"))
    return Credit.objects.filter(seen)


def fellows(viewer: User) -> QuerySet[User]:
    """The other people whose results the viewer sees."""
    has_credits = Exists(credits_seen_by(viewer).filter(member=OuterRef("pk")))
    places = Member.objects.filter(has_credits, group__in=viewer.memberships.values("group"))
    return User.objects.filter(pk__in=places.values("user")).exclude(pk=viewer.pk).order_by("name")


def credits_at(game: Game) -> list[CreditAt]:
    credits = game.credits.exclude(member__user=None).values_list(
        "seat", "held_to_end", "member__user", "member__user__code", "season__number"
    )
    return list(map(CreditAt._make, credits))


def guesses_in(season: Season) -> list[tuple[int, int, int]]:
    """Each member who has guessed, with their right guesses and all. The best come first."""
    shown = season.credits.filter(
        held_to_end=True, game__shows_guesses=True, game__seats__number=F("seat")
    )
    sums = shown.values_list("member").annotate(
        right=Sum("game__seats__result__guesses_right"), made=Sum("game__seats__result__guesses")
    )
    # By right less wrong, since more guesses should not help somebody who only tosses a coin.
    return list(sums.filter(right__gt=0).order_by(F("made") - 2 * F("right"), "member"))


def _summed_by(credits: QuerySet[Credit], *fields: str) -> Iterable[tuple[int, ...]]:
    """Rows of these fields, each followed by its `Totals`."""
    sums = credits.values_list(*fields).annotate(
        wins=Count("place", filter=WON), all_tricks=Sum("tricks"), games=Count("*")
    )
    return sums.order_by(*fields)


def _added(totals: Iterable[Totals]) -> Totals:
    return Totals(*map(sum, zip(*totals, strict=True)))
