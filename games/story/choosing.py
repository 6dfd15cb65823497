"""Choosing a game's highlights, so that nothing is said twice."""

from collections.abc import Iterable

from games.rules.events import Event
from games.rules.state import GameState

from . import gifts, oddities, scoring, turning_points
from .highlight import Highlight, Kind
from .plot import PlotKind, plot_of
from .rounds import rounds_of

MOST_HIGHLIGHTS = 3

_FINDERS = (
    turning_points.comeback,
    turning_points.lead_lost,
    turning_points.streak,
    turning_points.decider,
    turning_points.clincher,
    turning_points.near_miss,
    turning_points.top_scorer,
    turning_points.equaliser,
    turning_points.final_war,
    gifts.own_goals,
    gifts.crowns,
    oddities.freak_throws,
    oddities.odd_wars,
)
# These are about a single point, which means nothing once the game is settled.
_ONLY_WHILE_OPEN = {Kind.STREAK, Kind.OWN_CROWN, Kind.KINGMAKER}
# These kinds say much the same as another, so a story has only one of each set.
_TOLD_AS = {
    Kind.LEAD_LOST: Kind.COMEBACK,
    Kind.DECISIVE_OWN_GOAL: Kind.OWN_GOALS,
    Kind.OWN_CROWN: Kind.OWN_GOALS,
    Kind.SAME_DICE: Kind.SIXES,
    Kind.BIG_WAR: Kind.LONG_WAR,
    Kind.GIANT_KILLER: Kind.GATECRASHER,
}


def candidates(state: GameState, log: Iterable[tuple[int, int, Event]]) -> list[Highlight]:
    """Return every possible highlight of a finished game, the best first. Later ones win ties."""
    rounds = {one.number: one for one in rounds_of(log)}
    found = (highlight for find in _FINDERS for highlight in find(state, rounds))
    return sorted(found, key=lambda highlight: (-highlight.weight, -highlight.round.number))


def highlights_of(state: GameState, log: Iterable[tuple[int, int, Event]]) -> list[Highlight]:
    """Return the best few highlights, in the order they happened. A dull game may have none."""
    streak_is_told = plot_of(state).kind in (PlotKind.STREAK, PlotKind.SWEEP)
    safe = scoring.out_of_reach(scoring.standings(state))
    chosen: dict[Kind, Highlight] = {}
    for highlight in candidates(state, log):
        if safe and highlight.round.number > safe.trick and highlight.kind in _ONLY_WHILE_OPEN:
            continue
        if streak_is_told and highlight.kind is Kind.STREAK and highlight.suit == state.winner:
            continue
        if all(highlight.round is not other.round for other in chosen.values()):
            chosen.setdefault(_TOLD_AS.get(highlight.kind, highlight.kind), highlight)
    best = list(chosen.values())[:MOST_HIGHLIGHTS]
    return sorted(best, key=lambda highlight: highlight.round.number)
