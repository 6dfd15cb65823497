"""The story's chart: each suit's chance to win."""

from dataclasses import dataclass
from itertools import accumulate

from games.rules.view import SeatView

from .chart import Chart, line_chart
from .visit import Visit


@dataclass(frozen=True)
class AnalysisPanel:
    chart: Chart


def analysis_panel(visit: Visit) -> AnalysisPanel:
    return AnalysisPanel(_score_chart(visit.view))


def _score_chart(view: SeatView) -> Chart:
    winners = [trick.winner.card.suit for trick in view.tricks]
    scores = {}
    for suit in view.scores:
        points = (int(winner == suit) for winner in winners)
        scores[suit] = list(accumulate(points, initial=0))
    return line_chart(scores)
