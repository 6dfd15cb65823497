"""A table at one version. Every tab that is open on it needs the same, so it is read once."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language

from games.models import Game, Seat
from games.presenters.story.headline import headline
from games.rules.view import SeatView, view_of
from games.selectors.felt import felts
from games.selectors.hand_overs import latest_request_for_each
from games.selectors.log import logged_events
from games.selectors.notebook import shown_verdict
from games.selectors.roster import roster_of
from games.selectors.state import are_of_one_moment, prompt_of, seats_of, state_of

from . import log
from .messages import chat_messages
from .tricks import last_trick

TABLES_REMEMBERED = 256


class TableAtVersion:
    """The parts of a table that change only with its version. A seat's own data is not here."""

    def __init__(self, game: Game, seats: Sequence[Seat]) -> None:
        self.stamp = _stamp(game)
        self.roster = roster_of(game, seats)
        self.chat = chat_messages(game, seats, self.roster)
        self.requests = latest_request_for_each(game.group_id) if game.is_open else {}
        self.is_whole = True
        # A bot's seat can be handed to a friend, and then it is a game among people.
        is_alone = sum(bool(seat.user_id) for seat in seats) == 1
        self.gives_advice = game.kind == Game.Kind.PRACTICE and game.is_running and is_alone
        self._is_dealt = game.is_dealt
        if not game.is_dealt:
            return
        self.is_whole = are_of_one_moment(game, seats)
        self._state = state_of(game, seats)
        if self._state.all_tricks_played:
            self.roster = self.roster._replace(verdict=shown_verdict(game, self._state.teams))
        self.headline = headline(game, seats)
        self.bots = frozenset(seat.number for seat in seats if seat.plays_itself)
        self.called = tuple(seat.number for seat in seats if seat.is_called)
        self.prompts = {seat.number: asked for seat in seats if (asked := prompt_of(seat))}
        deadlines = (prompt.deadline for prompt in self.prompts.values())
        self.deadline = min(filter(None, deadlines), default=None)
        # The events of this trick and the last.
        self.lately = logged_events(game, first_trick=max(len(self._state.tricks) - 1, 0))
        # The first move of the last trick that was finished.
        self.last_trick_start = self.lately[0].move if self.lately else 0
        self.felts = list(felts(self.view_for(None), self.lately))
        self._log = log.lines(game, self.lately, self.roster)[::-1]
        self.last_trick = last_trick(self._state.tricks, self.lately, self.roster)

    def view_for(self, seat: Seat | None) -> SeatView:
        assert self._is_dealt, "there is no view before the deal: check `game.is_dealt` first"
        return view_of(self._state, seat.number if seat else None)

    def log_for(self, seat: Seat | None) -> list[log.LogLine]:
        """The lines of this trick and the last, newest first, with the reader's own marked."""
        if not seat:
            return list(self._log)
        mine = (logged for logged in self.lately if logged.by and logged.event.seat == seat.number)
        marked = {line.key: line for line in log.move_lines(mine, self.roster, seat)}
        return [marked.get(line.key, line) for line in self._log]


def table_at_version(game: Game, seats: Sequence[Seat] | None = None) -> TableAtVersion:
    """The table as this process has read it, or newly read if the game has changed since."""
    cached = _cache_of(game.code, get_language())
    table = cached.get("latest")
    if not table or table.stamp != _stamp(game):
        table = TableAtVersion(game, seats or seats_of(game))
        if table.is_whole:
            cached["latest"] = table
    return table


def _stamp(game: Game) -> object:
    # With the time, since a restored backup takes a game back to versions that it has had.
    return game.version, game.changed_at


@lru_cache(TABLES_REMEMBERED)
def _cache_of(code: str, language: str) -> dict[str, TableAtVersion]:
    """The cache slot for one table's latest version. The least recently used are dropped."""
    return {}
