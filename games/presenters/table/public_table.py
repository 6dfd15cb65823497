"""The public table at its latest version, which is the one thing that the site keeps drawn.

All tabs at a table need the same frames, so they are read and drawn once for each language.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from hashlib import blake2s
from typing import NamedTuple

from django.utils.translation import get_language

from games.models import Game, Seat
from games.presenters.story.headline import headline
from games.rules.view import SeatView
from games.selectors.felt import Felt, dealt_felt, felts
from games.selectors.hand_overs import latest_request_for_each
from games.selectors.log import MOST_TRICKS, events_around, logged_events
from games.selectors.notebook import shown_verdict
from games.selectors.roster import roster_of
from games.selectors.state import are_of_one_moment, prompt_of, seat_view, seats_of

from . import log
from .frame import Frame
from .log import PastTrick, last_trick
from .messages import chat_messages
from .show import Show

# A version is wanted for the moments after its change, and then only by a reload.
TABLES_REMEMBERED = 32


class Asked(NamedTuple):
    """A prompt, without the seat and the hand that its row leads to."""

    key: str
    action: str
    since: datetime
    deadline: datetime | None


class PublicTable:
    """What everybody at a table may know at one version. It keeps no hand and no secret team."""

    def __init__(self, game: Game, seats: Sequence[Seat]) -> None:
        self._game = game
        self.stamp = _stamp(game)
        self.roster = roster_of(game, seats)
        self.chat = chat_messages(game, seats, self.roster)
        self.requests = latest_request_for_each(game.group_id) if game.is_open else {}
        self.is_of_one_moment = True
        # A bot's seat can be handed to a friend, and then it is a game among people.
        is_alone = sum(bool(seat.user_id) for seat in seats) == 1
        self.gives_advice = game.kind == Game.Kind.PRACTICE and game.is_running and is_alone
        if not game.is_dealt:
            return
        self.is_of_one_moment = are_of_one_moment(game, seats)
        self.view = seat_view(game, seats, None)
        if self.view.teams:
            self.roster = self.roster._replace(verdict=shown_verdict(game, self.view.teams))
        self.headline = headline(game, seats)
        self.bots = frozenset(seat.number for seat in seats if seat.plays_itself)
        self.called = tuple(seat.number for seat in seats if seat.is_called)
        prompts = {seat.number: asked for seat in seats if (asked := prompt_of(seat))}
        self.asked = {
            number: Asked(prompt.key, prompt.action, prompt.asked_at, prompt.deadline)
            for number, prompt in prompts.items()
        }
        self.deadline = min(filter(None, (one.deadline for one in prompts.values())), default=None)
        # Each seat's count of moves, starred if it is asked. Hand and request change only with it.
        self.turns = " ".join(f"{seat.hand.turn}{'*' * (seat.number in prompts)}" for seat in seats)
        # The events of this trick and the last.
        self.lately = logged_events(game, first_trick=max(len(self.view.tricks) - 1, 0))
        # The first move of the last trick that was finished.
        self.last_trick_start = self.lately[0].move if self.lately else 0
        self._deal = self._frame(dealt_felt(self.view))
        self._frames = list(map(self._frame, felts(self.view, self.lately)))

    @cached_property
    def backdrop(self) -> str:
        """A sign of all that a running game shows besides its moves.

        While it is the same, an open page needs only the new frames, and perhaps its own dock.
        """
        game = self._game
        if not game.is_running:
            return ""
        facts = (
            (game.title, game.host_id, game.phase, game.closes_at, game.roll_call_until),
            (self.roster, sorted(self.bots), self.called, bool(self.view.teams)),
            ([message.said_at for message in self.chat[:1]], self.requests),
        )
        return blake2s(repr(facts).encode(), digest_size=6).hexdigest()

    def show_from(self, moves: int, view: SeatView, tricks: int = MOST_TRICKS) -> Show:
        """The game from the table at rest after `moves`, as this view's seat saw it.

        A caller that needs only the nearest `tricks` is spared the rest of an earlier stretch.
        """
        frames = self._frames
        last_move = max(moves - 1, 0)
        if last_move < self.last_trick_start:
            events = events_around(self._game, last_move, tricks)
            frames = list(map(self._frame, felts(self.view, events)))
        return Show(view, self._deal, frames)

    @cached_property
    def last_trick(self) -> PastTrick | None:
        return last_trick(self.view.tricks, self.lately, self.roster)

    def log_for(self, seat: Seat | None) -> list[log.LogLine]:
        """The lines of this trick and the last, newest first, with the reader's own marked."""
        if not seat:
            return self._log
        mine = (logged for logged in self.lately if logged.by and logged.event.seat == seat.number)
        marked = {line.key: line for line in log.move_lines(mine, self.roster, seat)}
        return [marked.get(line.key, line) for line in self._log]

    @cached_property
    def _log(self) -> list[log.LogLine]:
        return log.lines(self._game, self.lately, self.roster)[::-1]

    def _frame(self, felt: Felt) -> Frame:
        roster = self.roster
        if self._game.kind == Game.Kind.IMPORTED:
            roster = roster._replace(announcements=())  # its seats are names, so none was a bot
        return Frame(felt, self.view.table, roster, self.bots)


def public_table(game: Game, seats: Sequence[Seat] | None = None) -> PublicTable:
    """The table as this process has read it, or newly read if the game has changed since."""
    slot = _slot_of(game.code, get_language())
    with slot.reading:
        if slot.table and slot.table.stamp == _stamp(game):
            return slot.table
        table = PublicTable(game, seats or seats_of(game))
        if table.is_of_one_moment:
            slot.table = table
        return table


@dataclass
class _Slot:
    table: PublicTable | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(TABLES_REMEMBERED)
def _slot_of(code: str, language: str) -> _Slot:
    return _Slot()


def _stamp(game: Game) -> object:
    # With the time, since a restored backup takes a game back to versions that it has had.
    return game.version, game.changed_at
