"""A table at one version. Every tab that is open on it needs the same, so it is read once."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language

from games.models import Game, Seat
from games.rules.view import SeatView, view_of

from . import log, talk
from .roster import roster_of
from .state import prompt_of, seats_of, state_of
from .tricks import last_trick

TABLES_REMEMBERED = 256


class Moment:
    """It holds only what can't change without a new version. A seat's own is read afresh."""

    def __init__(self, game: Game, seats: Sequence[Seat]) -> None:
        self.stamp = _stamp(game)
        self.roster = roster_of(game, seats)
        self.chat = talk.chat(game, seats, self.roster)
        # A reader holds no lock, so a move may have come between reading the game and its seats.
        self.is_whole = not game.snapshot or sum(s.hand.turn for s in seats) == game.move_count
        if not game.snapshot:
            return
        self._state = state_of(game, seats)
        self.bots = frozenset(seat.number for seat in seats if seat.plays_itself)
        deadlines = [prompt.deadline for prompt in map(prompt_of, seats) if prompt]
        self.deadline = min(filter(None, deadlines), default=None)
        self.lately = log.happenings(game, first_trick=max(len(self._state.tricks) - 1, 0))
        self._log = log.lines(game, self.lately, self.roster)[::-1]
        self.last_trick = last_trick(self._state.tricks, self.lately, self.roster)

    def view_for(self, seat: Seat | None) -> SeatView:
        return view_of(self._state, seat.number if seat else None)

    def log_for(self, seat: Seat | None) -> list[log.Line]:
        """This trick and the last, newest first, with the reader's own moves marked."""
        mine = (h for h in self.lately if seat and h.by and h.event.seat == seat.number)
        marked = {line.key: line for line in log.move_lines(mine, self.roster, seat)}
        return [marked.get(line.key, line) for line in self._log]


def moment_of(game: Game, seats: Sequence[Seat] | None = None) -> Moment:
    kept = _shelf(game.code, get_language())
    moment = kept.get("latest")
    if not moment or moment.stamp != _stamp(game):
        moment = Moment(game, seats or seats_of(game))
        if moment.is_whole:
            kept["latest"] = moment
    return moment


def _stamp(game: Game) -> object:
    # With the time, since a restored backup takes a game back to versions that it has had.
    return game.version, game.changed_at


@lru_cache(TABLES_REMEMBERED)
def _shelf(code: str, language: str) -> dict[str, Moment]:
    return {}
