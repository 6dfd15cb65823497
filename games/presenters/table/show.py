"""The show: the frames that take a page from the move that it has to a later one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.view import SeatView

from .frame import Frame
from .stage import Stage

# A page that is further behind than this asks again as it catches up.
MOVES_AN_ANSWER = 30
# Milliseconds to find one's bearings, when the table has gone back to an earlier moment.
_PAUSE_AFTER_REWINDING = 1200


class Step(NamedTuple):
    stage: Stage
    shows_hand: bool  # the reader's hand is sent only when it has changed
    is_rewound: bool  # it only sets the scene

    @property
    def pause(self) -> int:
        return _PAUSE_AFTER_REWINDING if self.is_rewound else self.stage.frame.pause


@dataclass(frozen=True)
class Reel:
    """Frames for a page to play. They follow on from `since`, or else begin by going back."""

    since: int
    rewinds: bool
    steps: list[Step]
    ends_now: bool  # its last frame is left out, since the answer has that as the table itself


@dataclass(frozen=True)
class Show:
    """A stretch of a game that ends at a view, as that view's seat saw it."""

    view: SeatView
    deal: Frame
    stretch: Sequence[Frame]

    def at(self, moves: int) -> Stage:
        """The table at rest after this many moves."""
        frames = reversed([self.deal, *self.stretch])
        return Stage(next(frame for frame in frames if frame.moves == moves), self.view)

    def reel(self, since: int, until: int, *, rewinds: bool = False, deals: bool = False) -> Reel:
        """A frame for each event of the moves from `since` up to `until`.

        `rewinds` first shows the table as it was before them, and `deals` the deal before that.
        """
        deal = [self.deal] if rewinds and (deals or not since) else []
        rewound = [self.at(since).frame] if rewinds and since else []
        played = [frame for frame in self.stretch if since < frame.moves <= until]
        ends_now = bool(played) and until >= self.stretch[-1].moves
        if ends_now:
            played.pop()
        steps: list[Step] = []
        for frame in deal + rewound + played:
            stage = Stage(frame, self.view)
            is_new_hand = not steps or stage.hand != steps[-1].stage.hand
            steps.append(Step(stage, bool(stage.my_suit) and is_new_hand, frame in rewound))
        return Reel(since, rewinds, steps, ends_now)
