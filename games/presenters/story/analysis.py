"""The story's chart: each suit's chance to win, or until that is known, the score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games import words
from games.models import Analysis
from games.presenters.paths import game_path
from games.presenters.visit import Visit
from games.rules.trick import scores_after
from games.rules.view import SeatView
from games.selectors.analysis import analysis_of
from games.selectors.log import trick_starts

from .chart import BOTTOM, LEFT, RIGHT, TOP, Chart, line_chart

MOST_TURNING_POINTS = 3
SMALLEST_TURN = 0.2


class AnalysisProgress(NamedTuple):
    """How far a game's analysis has come."""

    is_asked_for: bool = False
    has_failed: bool = False
    steps_done: int = 0
    steps: int = 0


class TurningPoint(NamedTuple):
    trick: int | None  # None for the final war
    suit: str
    before: int  # per cent
    after: int
    x: int
    y: int
    path: str


@dataclass(frozen=True)
class AnalysisPanel:
    chart: Chart
    turning_points: list[TurningPoint]
    progress: AnalysisProgress | None  # until there are chances
    is_outdated: bool = False


def analysis_panel(visit: Visit) -> AnalysisPanel:
    game = visit.game
    analysis = analysis_of(game)
    if not (analysis and analysis.chances):
        return AnalysisPanel(_score_chart(visit.view), [], analysis_progress(analysis))
    ends = [*trick_starts(game)[1:], game.move_count]
    paths = [game_path("replay", game.code, visit.key, at=end, point=1) for end in ends]
    chances = analysis.chances
    if visit.view.lead_was_shared:
        chances = [*chances, {suit: float(suit == game.winner) for suit in game.table.suits}]
    percents = {suit: [100 * moment[suit] for moment in chances] for suit in game.table.suits}
    return AnalysisPanel(
        chart=line_chart(percents, scale=(0, 25)),
        turning_points=_turning_points(chances, game.table.tricks, paths),
        progress=None,
        is_outdated=analysis.is_outdated,
    )


def analysis_progress(analysis: Analysis | None) -> AnalysisProgress:
    if not analysis:
        return AnalysisProgress()
    has_failed = analysis.state == Analysis.State.FAILED
    return AnalysisProgress(True, has_failed, analysis.steps_done, analysis.steps)


def _score_chart(view: SeatView) -> Chart:
    course = [scores_after(view.tricks[:n], view.table.suits) for n in range(len(view.tricks) + 1)]
    return line_chart({suit: [scores[suit] for scores in course] for suit in view.scores})


def _turning_points(
    chances: Sequence[Mapping[str, float]], tricks: int, paths: Sequence[str]
) -> list[TurningPoint]:
    """The few tricks in which a suit's chance rose most, if it rose by much."""
    rises = [
        max((after[suit] - before[suit], step, suit) for suit in after)
        for step, (before, after) in enumerate(pairwise(chances))
    ]
    largest = sorted(rises, reverse=True)[:MOST_TURNING_POINTS]
    return [
        TurningPoint(
            trick=step + 1 if step < tricks else None,
            suit=suit,
            before=words.percent(chances[step][suit]),
            after=words.percent(chances[step + 1][suit]),
            x=_x(step + 1, len(paths)),
            y=round(BOTTOM - chances[step + 1][suit] * (BOTTOM - TOP)),
            path=paths[step],
        )
        for rise, step, suit in sorted(largest, key=lambda entry: entry[1])
        if rise >= SMALLEST_TURN
    ]


def _x(step: int, steps: int) -> int:
    return round(LEFT + step / steps * (RIGHT - LEFT))
