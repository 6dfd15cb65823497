"""A player's figures, and a group's standings."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from accounts.models import User
from games.selectors import figures, mine
from games.selectors.standings import Partnership, standings_among

from .chart import Chart, line_chart

FIRST_RATING = 1000
CHARTED_GAMES = 100
DICE_TO_JUDGE_LUCK = 30
_FACES = range(1, 7)


@dataclass(frozen=True)
class Totals:
    """One column of a player's figures."""

    games: int
    games_won: int
    wars: int
    wars_won: int
    crowns: int
    crowns_to_own_suit: int
    guesses: int
    guesses_right: int
    mean_wait: timedelta | None


@dataclass(frozen=True)
class FaceCount:
    face: int
    rolled: int
    expected: float


@dataclass(frozen=True)
class PlayerPage:
    name: str
    is_me: bool
    columns: list[Totals]  # among people, and then with bots or substitutes
    rating: float | None
    chart: Chart
    faces: list[FaceCount]
    luck: float | None  # in standard deviations


@dataclass(frozen=True)
class StandingRow:
    code: str  # of their page, if the reader may open it
    name: str
    rank: int
    wins: int
    tricks: int
    games: int


@dataclass(frozen=True)
class Fellow:
    code: str
    name: str
    is_chosen: bool


@dataclass(frozen=True)
class StandingsPage:
    rows: list[StandingRow]
    partnerships: list[Partnership]
    fellows: list[Fellow]


def player_page(viewer: User, player: User) -> PlayerPage:
    rated, others = figures.totals(viewer, player)
    both = rated + others
    dice = sum(both[face] for face in _FACES)
    expected = round(dice / 6, 1) if dice < 60 else round(dice / 6)
    history = figures.ratings(figures.each_rated_game(viewer), latest=CHARTED_GAMES)
    ratings = [FIRST_RATING, *history[player.pk]]
    return PlayerPage(
        name=player.name,
        is_me=player == viewer,
        columns=[_totals(rated), _totals(others)],
        rating=ratings[-1] if rated else None,
        chart=line_chart({"": ratings[-CHARTED_GAMES:]}),
        faces=[FaceCount(face, both[face], expected) for face in _FACES] if dice else [],
        luck=figures.luck(both[1], dice) if dice >= DICE_TO_JUDGE_LUCK else None,
    )


def standings_page(viewer: User, chosen_codes: Container[str]) -> StandingsPage:
    fellows = list(mine.fellows(viewer))
    group = [user for user in fellows if user.code in chosen_codes]
    standings, partnerships = standings_among(viewer, [viewer, *group] if group else [])
    known = {viewer, *fellows}
    return StandingsPage(
        rows=[
            StandingRow(
                row.user.code if row.user in known else "",
                row.user.name,
                row.rank,
                row.wins,
                row.tricks,
                row.games,
            )
            for row in standings
        ],
        partnerships=partnerships,
        fellows=[Fellow(user.code, user.name, user in group) for user in fellows],
    )


def _totals(sums: Counter[Any]) -> Totals:
    answers = sums["answers"]
    return Totals(
        games=sums["games"],
        games_won=sums["won"],
        wars=sums["wars"],
        wars_won=sums["wars_won"],
        crowns=sums["crowns"],
        crowns_to_own_suit=sums["crowns_to_own_suit"],
        guesses=sums["guesses"],
        guesses_right=sums["guesses_right"],
        mean_wait=timedelta(seconds=sums["seconds_waited"] // answers) if answers else None,
    )
