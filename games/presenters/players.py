"""A player's page, and a group's standings."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games import words
from games.selectors import career, figures, mine
from games.selectors.seasons import Pair
from games.selectors.standings import Partnership, standings_among

from .awards import award_name, award_sign
from .chart import Chart, line_chart

FIRST_RATING = 1000
CHARTED_GAMES = 100
DICE_TO_JUDGE_LUCK = 30
_FACES = range(1, 7)


@dataclass(frozen=True)
class FigureRow:
    label: str
    cells: list[str]  # one for each column, and empty where there is nothing to count


@dataclass(frozen=True)
class AwardCount:
    sign: str
    name: str
    times: int


@dataclass(frozen=True)
class Counterpart:
    """Somebody whom the player has often sat with or against."""

    code: str  # of their page, if the reader may open it
    name: str
    record: Pair


@dataclass(frozen=True)
class FaceCount:
    face: int
    rolled: int
    expected: float


@dataclass(frozen=True)
class PlayerPage:
    name: str
    is_me: bool
    form: tuple[bool, ...]
    awards: list[AwardCount]
    best_partner: Counterpart | None
    nemesis: Counterpart | None
    columns: list[str]  # the headings of those kinds of game that they have played
    figures: list[FigureRow]
    rating: float | None
    chart: Chart
    faces: list[FaceCount]
    luck: float | None  # in standard deviations

    @property
    def recent_wins(self) -> int:
        return sum(self.form)

    @property
    def ones(self) -> FaceCount:
        return self.faces[0]

    @property
    def has_highlights(self) -> bool:
        return bool(self.form or self.awards) or self.luck is not None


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
    form, partner, nemesis = career.career_of(viewer, player)
    kinds = {_("Among people"): rated, _("With bots or substitutes"): others}
    columns = {heading: sums for heading, sums in kinds.items() if sums}
    return PlayerPage(
        name=player.name,
        is_me=player == viewer,
        form=form,
        awards=[
            AwardCount(award_sign(award), award_name(award), times)
            for award, times in career.awards_of(viewer, player)
        ],
        best_partner=_counterpart(viewer, partner),
        nemesis=_counterpart(viewer, nemesis),
        columns=list(columns),
        figures=_figure_rows(list(columns.values())),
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


def _counterpart(viewer: User, pair: Pair | None) -> Counterpart | None:
    other = User.objects.filter(pk=pair.other).first() if pair else None
    if not (pair and other):
        return None
    is_known = other == viewer or mine.fellows(viewer).filter(pk=other.pk).exists()
    return Counterpart(other.code if is_known else "", other.name, pair)


def _figure_rows(columns: Sequence[Counter[Any]]) -> list[FigureRow]:
    """The rows that have something to count."""

    def shares(part: str, whole: str) -> list[str]:
        return [f"{sums[part]} / {sums[whole]}" if sums[whole] else "" for sums in columns]

    rows = [
        FigureRow(_("Games won"), shares("won", "games")),
        FigureRow(_("Wars won"), shares("wars_won", "wars")),
        FigureRow(_("Crowns to own suit"), shares("crowns_to_own_suit", "crowns")),
        FigureRow(_("Teams guessed right"), shares("guesses_right", "guesses")),
        FigureRow(_("Mean time to move"), list(map(_mean_wait, columns))),
    ]
    return [row for row in rows if any(row.cells)]


def _mean_wait(sums: Counter[Any]) -> str:
    if not sums["answers"]:
        return ""
    return words.duration(timedelta(seconds=sums["seconds_waited"] // sums["answers"]))
