"""The show: the frames that take a page from the move that it has to a later one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.models import Game
from games.presenters.visit import Visit
from games.rules.view import SeatView
from games.selectors.felt import Felt, dealt_felt, felts
from games.selectors.log import events_around
from games.selectors.roster import Roster

from .frame import Frame

# A page that is further behind than this asks again as it catches up.
MOVES_AN_ANSWER = 30
# Milliseconds to find one's bearings, when the table has gone back to an earlier moment.
_PAUSE_AFTER_REWINDING = 1200


class Step(NamedTuple):
    frame: Frame
    shows_hand: bool  # the reader's hand is sent only when it has changed
    is_rewound: bool  # it only sets the scene

    @property
    def pause(self) -> int:
        return _PAUSE_AFTER_REWINDING if self.is_rewound else self.frame.pause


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
    roster: Roster
    stretch: Sequence[Felt]
    bots: Collection[int] = ()

    def at(self, moves: int) -> Frame:
        """The table at rest after this many moves."""
        if not moves:
            return self._frame(dealt_felt(self.view))
        return self._frame(next(felt for felt in reversed(self.stretch) if felt.moves == moves))

    def reel(self, since: int, until: int, *, rewinds: bool = False, deals: bool = False) -> Reel:
        """A frame for each event of the moves from `since` up to `until`.

        `rewinds` first shows the table as it was before them, and `deals` the deal before that.
        """
        deal = [self.at(0)] if rewinds and (deals or not since) else []
        rewound = [self.at(since)] if rewinds and since else []
        played = [self._frame(felt) for felt in self.stretch if since < felt.moves <= until]
        ends_now = bool(played) and until >= self.stretch[-1].moves
        if ends_now:
            played.pop()
        steps: list[Step] = []
        for frame in deal + rewound + played:
            shows_hand = not steps or frame.hand != steps[-1].frame.hand
            steps.append(Step(frame, shows_hand, is_rewound=frame in rewound))
        return Reel(since, rewinds, steps, ends_now)

    def _frame(self, felt: Felt) -> Frame:
        return Frame(felt, self.view, self.roster, self.bots)


def show_from(visit: Visit, moves: int, view: SeatView | None = None) -> Show:
    """The game from the table at rest after `moves`, as the reader or else this view saw it."""
    table = visit.at_version
    stretch = table.felts
    last_move = max(moves - 1, 0)
    if last_move < table.last_trick_start:
        stretch = list(felts(visit.view, events_around(visit.game, last_move)))
    roster = visit.roster
    if visit.game.kind == Game.Kind.IMPORTED:
        roster = roster._replace(announcements=())  # its seats are only names, so none was a bot
    return Show(view or visit.view, roster, stretch, table.bots)
