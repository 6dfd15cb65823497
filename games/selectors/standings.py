"""Standings across groups. Only games that the viewer sat in count, so private ones stay so."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Announcement, Claim, Game, Result

from . import seasons
from .roster import HANDOVERS
from .seasons import Played

MOST_PARTNERSHIPS = 10
_ROWS_AT_A_TIME = 200


class Ranked(NamedTuple):
    rank: int
    user: User
    wins: int
    tricks: int
    games: int


class Partnership(NamedTuple):
    names: tuple[str, str]
    games: int
    wins: int


def standings_among(
    viewer: User, chosen: Collection[User]
) -> tuple[list[Ranked], list[Partnership]]:
    """Rank these people over the games where most of them sat, or else everyone over all."""
    ids = {user.pk for user in chosen}

    def games() -> Iterator[list[Played]]:
        for game in each_game_of(viewer):
            theirs = [entry for entry in game if entry.player in ids]
            if 2 * len(theirs) > len(ids) or not ids:
                yield theirs or game

    table = seasons.table_of(chain.from_iterable(games()))
    people = User.objects.in_bulk([row.player for row in table])
    ranked = [
        Ranked(row.rank, people[row.player], row.wins, row.tricks, row.games)
        for row in table
        if row.player in people
    ]
    partnerships = [
        Partnership((people[one].name, people[other].name), together, won)
        for one, other, together, won, *_rest in seasons.best_partnerships(
            seasons.pairs_of(games())
        )
        if one in people and other in people
    ]
    return ranked, partnerships[:MOST_PARTNERSHIPS]


def each_game_of(viewer: User) -> Iterator[list[Played]]:
    """The viewer's finished games among friends, oldest first, with people as the players.

    All who held a seat get that seat's result, as in a season.
    """
    left = Announcement.objects.filter(former=viewer, kind__in=HANDOVERS).values("game")
    is_theirs = Q(pk__in=viewer.seats.order_by().values("game")) | Q(pk__in=left)
    games = Game.objects.filter(is_theirs, kind=Game.Kind.FRIENDS).values("pk")
    formers = _former_occupants(games)
    results = Result.objects.filter(seat__game__in=games).order_by(
        "seat__game__ended_at", "seat__game"
    )
    rows = results.values_list(
        "seat__game", "seat__user", "seat__number", "team", "place", "tricks"
    )
    for game, seats in groupby(rows.iterator(_ROWS_AT_A_TIME), itemgetter(0)):
        played = {
            person: Played(game, person, number, team, place, tricks)
            for _game, user, number, team, place, tricks in seats
            for person in (*formers.get((game, number), ()), user)
            if person
        }
        yield list(played.values())


def _former_occupants(games: QuerySet) -> dict[tuple[int, int | None], list[int]]:
    """By game and seat. A browser that a place was handed back from is no second person."""
    gave_way = Q(former=OuterRef("former"), state=Claim.State.GRANTED)
    gave_way |= Q(claimant=OuterRef("former"), state=Claim.State.UNDONE)
    handed = Claim.objects.filter(
        gave_way,
        member__group=OuterRef("game__group"),
        answered_at__gte=OuterRef("game__started_at"),
        answered_at__lte=OuterRef("game__ended_at"),
    )
    handovers = Announcement.objects.filter(
        game__in=games, kind__in=HANDOVERS, former__isnull=False
    )
    formers = defaultdict(list)
    for game, seat, former in handovers.exclude(Exists(handed)).values_list(
        "game", "seat", "former"
    ):
        formers[game, seat].append(former)
    return formers
