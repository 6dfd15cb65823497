"""How the score went, trick by trick. Tricks are counted from 0."""

from itertools import groupby
from math import sqrt
from typing import NamedTuple

from games.rules.state import GameState
from games.rules.trick import scores_after


class Standing(NamedTuple):
    """The winners against the best of the others, after a trick."""

    trick: int
    points: int
    rival: str
    rival_points: int

    @property
    def lead(self) -> int:
        return self.points - self.rival_points


class Run(NamedTuple):
    """Tricks in a row that went to one suit."""

    suit: str
    first: int
    length: int

    @property
    def last(self) -> int:
        return self.first + self.length - 1


def standings(state: GameState) -> list[Standing]:
    """Where the winners of a finished game stood after each trick."""
    assert state.winner
    rivals = [suit for suit in state.table.suits if suit != state.winner]
    found = []
    for number in range(len(state.tricks)):
        scores = scores_after(state.tricks[: number + 1], state.table.suits)
        rival = max(rivals, key=scores.__getitem__)
        found.append(Standing(number, scores[state.winner], rival, scores[rival]))
    return found


def low_point(course: list[Standing]) -> Standing | None:
    """Where the winners were furthest behind, if that was far enough to call it a comeback."""
    lowest = min(reversed(course), key=lambda standing: standing.lead)
    # Gaps that come by chance grow with the root of a game's length: 3 is much in twelve tricks.
    return lowest if -lowest.lead >= max(2, round(0.8 * sqrt(len(course)))) else None


def is_runaway(course: list[Standing]) -> bool:
    return course[-1].lead >= max(3, round(1.1 * sqrt(len(course))))


def ahead_for_good(course: list[Standing]) -> Standing | None:
    """The trick from which the winners led alone. None if it took a final war."""
    first = max((standing.trick + 1 for standing in course if standing.lead <= 0), default=0)
    return course[first] if first < len(course) else None


def out_of_reach(course: list[Standing]) -> Standing | None:
    """The trick after which nobody could catch the winners. None if it took a final war."""
    return next((at for at in course if at.lead > len(course) - 1 - at.trick), None)


def long_runs(state: GameState) -> list[Run]:
    """The runs that are too long to be everyday at this table, longest first."""
    runs = []
    first = 0
    for suit, tricks in groupby(trick.winner.card.suit for trick in state.tricks):
        runs.append(Run(suit, first, len(list(tricks))))
        first += runs[-1].length
    suits = len(state.table.suits)
    rare = [
        run
        for run in runs
        if run.length >= 3 and suits ** (run.length - 1) >= 1.25 * len(state.tricks)
    ]
    return sorted(rare, key=lambda run: (-run.length, -run.first))
