"""The queue of games whose bots are to move, with friends' tables first.

Only one of a worker's threads moves bots, so other tasks never wait behind them. A task adds its
game and returns. If no thread is working through the queue, the task stays and does so. The queue
is lost when the process ends, but the next sweep finds its games again.
"""

import time
from collections.abc import Iterator
from enum import IntEnum, auto
from threading import Condition
from typing import NamedTuple

from games.models import Game, Seat
from games.services.changes import sparing_other_games

from . import unattended

# The rest after a step, as a share of the time that the step took.
_REST_WHILE_FRIENDS_WAIT = 0.25


class Urgency(IntEnum):
    """The order in which games are served. Games of the same urgency take turns."""

    FRIENDS_WAITING = auto()
    FRIENDS_ON_AUTOPILOT = auto()
    PRACTICE_WAITING = auto()
    PRACTICE_ON_AUTOPILOT = auto()


class _Entry(NamedTuple):
    urgency: Urgency
    steps: Iterator[bool]


class BotQueue:
    """Games whose bots are to move. Each gets one step at a time, and then goes to the back."""

    def __init__(self) -> None:
        self._games: dict[int, _Entry] = {}
        self._is_worked = False
        self._arrival = Condition()

    def enter(self, game_pk: int, urgency: Urgency) -> None:
        with self._arrival:
            self._games.setdefault(game_pk, _Entry(urgency, unattended.steps(game_pk)))
            if urgency is Urgency.FRIENDS_WAITING:
                self._arrival.notify()
            if self._is_worked:
                return
            self._is_worked = True
        try:
            while first := self._take_first():
                self._take_step(*first)
        except BaseException:
            self._is_worked = False
            raise

    def queued(self) -> set[int]:
        with self._arrival:
            return set(self._games) if self._is_worked else set()

    def _take_first(self) -> tuple[int, _Entry] | None:
        with self._arrival:
            self._is_worked = bool(self._games)
            if not self._games:
                return None
            game_pk = min(self._games, key=lambda pk: self._games[pk].urgency)
            return game_pk, self._games.pop(game_pk)

    def _take_step(self, game_pk: int, entry: _Entry) -> None:
        began = time.monotonic()
        has_more = False
        with sparing_other_games("A bot's move", game_pk):
            has_more = next(entry.steps, False)
        with self._arrival:
            if has_more:
                self._games[game_pk] = entry
            if len(self._games) > 1:
                self._rest(time.monotonic() - began)

    def _rest(self, worked: float) -> None:
        """Pause between steps, or until a table of friends needs a bot to move.

        SQLite's write lock has no queue, so a writer that never rests would keep the others out.
        """
        friends = sum(game.urgency is Urgency.FRIENDS_WAITING for game in self._games.values())
        if not friends:
            self._arrival.wait(worked)
        elif friends > 1:
            # One table's bots soon reach a person and stop, but many could go on for long.
            self._arrival.wait(worked * _REST_WHILE_FRIENDS_WAIT)


_queue = BotQueue()
queued = _queue.queued


def move_bots(game_pk: int) -> None:
    is_practice = Game.objects.filter(pk=game_pk, kind=Game.Kind.PRACTICE).exists()
    people = Seat.objects.filter(game=game_pk, user__isnull=False)
    if people.exclude(presence__in=Seat.WITH_STAND_IN).exists():
        urgency = Urgency.PRACTICE_WAITING if is_practice else Urgency.FRIENDS_WAITING
    else:
        urgency = Urgency.PRACTICE_ON_AUTOPILOT if is_practice else Urgency.FRIENDS_ON_AUTOPILOT
    _queue.enter(game_pk, urgency)
