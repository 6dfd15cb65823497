"""A plot is a finished game's one-line summary. It needs no log, so lists can show it."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.state import GameState
from games.rules.trick import Trick, war_ranks

from . import scoring
from .scoring import Standing


class PlotKind(StrEnum):
    SWEEP = auto()
    COMEBACK_IN_FINAL_WAR = auto()
    COMEBACK_IN_LAST_WAR = auto()
    COMEBACK_IN_LAST_TRICK = auto()
    COMEBACK = auto()
    CAUGHT_UP = auto()  # in the last trick, and then won the final war
    WERE_CAUGHT = auto()  # the same, from the other side
    CROWDED_FINAL_WAR = auto()
    FINAL_WAR = auto()
    LAST_WAR = auto()
    LAST_TRICK = auto()
    CARRIED = auto()  # none of their winning cards was played by themselves
    HELPED = auto()  # most of them were played by one opponent
    RUNAWAY = auto()
    STREAK = auto()
    LED_THROUGHOUT = auto()
    LATE_LEAD = auto()
    NARROW = auto()
    PLAIN = auto()


class Plot(NamedTuple):
    kind: PlotKind
    end: Standing
    low: Standing | None = None
    rank: int | None = None  # of the last trick's war
    number: int = 0  # of cards, tricks or suits, as the kind has it


def plot_of(state: GameState) -> Plot:
    """Choose the most striking plot that is true of a finished game."""
    course = scoring.standings(state)
    end = course[-1]
    if end.points == len(course) > 2:
        return Plot(PlotKind.SWEEP, end)
    finish = _close_finish(state, course)
    if low := scoring.low_point(course):
        kind = _COMEBACKS[finish.kind] if finish else PlotKind.COMEBACK
        return Plot(kind, end, low, finish.rank if finish else None)
    return finish or _gift(state, end) or _manner(state, course)


def only_war(trick: Trick) -> int | None:
    """Return the rank of the war that won a trick, or None if its cards alone don't prove one."""
    ranks = war_ranks(trick.plays)
    return ranks[0] if ranks and ranks[0] == trick.winner.card.rank else None


def chief_helper(state: GameState) -> tuple[int, list[int]] | None:
    """The opponent's seat that played most of the winners' winning cards, and in which tricks."""
    won = {
        n: t.winner.seat for n, t in enumerate(state.tricks) if t.winner.card.suit == state.winner
    }
    helpers = Counter(seat for seat in won.values() if state.teams[seat] != state.winner)
    if not helpers:
        return None
    helper = helpers.most_common(1)[0][0]
    return helper, [number for number, seat in won.items() if seat == helper]


_COMEBACKS = {
    PlotKind.CAUGHT_UP: PlotKind.COMEBACK_IN_FINAL_WAR,
    PlotKind.WERE_CAUGHT: PlotKind.COMEBACK_IN_FINAL_WAR,
    PlotKind.CROWDED_FINAL_WAR: PlotKind.COMEBACK_IN_FINAL_WAR,
    PlotKind.FINAL_WAR: PlotKind.COMEBACK_IN_FINAL_WAR,
    PlotKind.LAST_WAR: PlotKind.COMEBACK_IN_LAST_WAR,
    PlotKind.LAST_TRICK: PlotKind.COMEBACK_IN_LAST_TRICK,
}


def _close_finish(state: GameState, course: list[Standing]) -> Plot | None:
    end = course[-1]
    lead_before = course[-2].lead if len(course) > 1 else 0
    if (level := len(state.leading_suits)) > 2:
        return Plot(PlotKind.CROWDED_FINAL_WAR, end, number=level)
    if level == 2:
        kinds = {-1: PlotKind.CAUGHT_UP, 0: PlotKind.FINAL_WAR, 1: PlotKind.WERE_CAUGHT}
        return Plot(kinds[lead_before], end)
    if lead_before > 0:
        return None
    rank = only_war(state.tricks[-1])
    return Plot(PlotKind.LAST_WAR if rank else PlotKind.LAST_TRICK, end, rank=rank)


def _gift(state: GameState, end: Standing) -> Plot | None:
    winning = [trick.winner for trick in state.tricks if trick.winner.card.suit == state.winner]
    if len(winning) >= 3 and all(state.teams[play.seat] != state.winner for play in winning):
        return Plot(PlotKind.CARRIED, end)
    helper = chief_helper(state)
    given = len(helper[1]) if helper else 0
    if given >= 3 and 2 * given > end.points and state.table.seats > 2:
        return Plot(PlotKind.HELPED, end, number=given)
    return None


def _manner(state: GameState, course: list[Standing]) -> Plot:
    end = course[-1]
    if scoring.is_runaway(course):
        return Plot(PlotKind.RUNAWAY, end)
    runs = [run for run in scoring.long_runs(state) if run.suit == state.winner]
    if runs and runs[0].length > 3:
        return Plot(PlotKind.STREAK, end, number=runs[0].length)
    ahead = scoring.ahead_for_good(course)
    assert ahead
    if ahead.trick == 0 and len(course) > 3:
        return Plot(PlotKind.LED_THROUGHOUT, end)
    if 4 * ahead.trick >= 3 * len(course):
        return Plot(PlotKind.LATE_LEAD, end)
    # A suit that closes in after the game is settled has not been held off.
    safe = scoring.out_of_reach(course)
    was_open = not safe or safe.trick == len(course) - 1
    return Plot(PlotKind.NARROW if end.lead == 1 and was_open else PlotKind.PLAIN, end)
