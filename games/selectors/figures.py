"""Figures about players. They count only games that the viewer sat in, so private ones stay so."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, F, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from games.models import Result

# A person's results grow with every game, so they are read a few at a time.
_ROWS_AT_A_TIME = 200
_SUMS = (
    "won",
    "wars",
    "wars_won",
    "crowns",
    "crowns_to_own_suit",
    "guesses",
    "guesses_right",
    "answers",
    "seconds_waited",
)


class Placing(NamedTuple):
    game: int
    user: int | None
    team: str
    place: int


def visible_results(viewer: User) -> QuerySet[Result]:
    return Result.objects.filter(seat__game__in=viewer.seats.order_by().values("game"))


def totals(viewer: User, player: User) -> tuple[Counter[Any], Counter[Any]]:
    """A player's summed results: among people, and in other games. Dice count under their faces."""
    sums: dict[bool, Counter[Any]] = {True: Counter(), False: Counter()}
    rows = (
        visible_results(viewer)
        .filter(seat__user=player)
        .values("rated", "faces", *_SUMS, shows_guesses=F("seat__game__shows_guesses"))
    )
    for row in rows.iterator(_ROWS_AT_A_TIME):
        if not row.pop("shows_guesses") and viewer != player:
            row["guesses"] = row["guesses_right"] = 0
        rated = row.pop("rated")
        faces = dict(enumerate(row.pop("faces"), 1))
        sums[rated]["games"] += 1
        sums[rated].update({name: int(number) for name, number in row.items()})
        sums[rated].update(faces)
    return sums[True], sums[False]


def luck(ones: int, dice: int) -> float:
    """How many standard deviations the number of ones lies from a sixth."""
    return (ones - dice / 6) / math.sqrt(dice * 5 / 36) if dice else 0


class Ratings:
    """Each person's rating, as it stands after the games that have been counted."""

    def __init__(self) -> None:
        from openskill.models import PlackettLuce  # loaded on first use, to keep the site small

        self._model = PlackettLuce()
        self._current: dict[int | None, Any] = {}

    def __getitem__(self, user: int) -> float:
        return self._current[user].mu * 40  # so that a newcomer has 1000

    def count(self, game: list[Placing]) -> list[int]:
        """Rate one more game, and give the people who played it."""
        teams = _teams(game)
        before = [
            [self._current.get(seat.user) or self._model.rating() for seat in team]
            for team in teams
        ]
        after = self._model.rate(before, ranks=[team[0].place for team in teams])
        for team, rated in zip(teams, after, strict=True):
            for seat, rating in zip(team, rated, strict=True):
                if seat.user:
                    self._current[seat.user] = rating
        return [seat.user for seat in game if seat.user]


def each_rated_game(viewer: User) -> Iterator[list[Placing]]:
    """The viewer's games among people, oldest first, each as its seats' placings."""
    rows = visible_results(viewer).filter(rated=True).order_by("seat__game__ended_at", "seat__game")
    # Negative, since a restored site may give a deleted account's id to a newcomer.
    player = Coalesce("seat__user", -F("former"), output_field=BigIntegerField())
    values = rows.values_list("seat__game", player, "team", "place").iterator(_ROWS_AT_A_TIME)
    for _game, seats in groupby(map(Placing._make, values), lambda placing: placing.game):
        yield list(seats)


def ratings(games: Iterable[list[Placing]], latest: int | None) -> dict[int, list[float]]:
    """Each person's rating after each of their games, or only after the `latest` of them."""
    current = Ratings()
    history: dict[int, list[float]] = defaultdict(list)
    for game in games:
        for user in current.count(game):
            history[user].append(current[user])
            if latest:
                del history[user][:-latest]
    return history


def _teams(game: list[Placing]) -> list[list[Placing]]:
    suits = sorted({seat.team for seat in game})
    return [[seat for seat in game if seat.team == suit] for suit in suits]
