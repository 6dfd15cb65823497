"""Keeping bots to two of a worker's threads, so that no timeout or notice waits behind them.

A task only puts its game in a lane and returns, unless the lane is idle: then it stays to work the
lane off. What waits here is lost with the process, and the next sweep finds it again.
"""

import time
from threading import Lock

from games.models import Seat

from . import unattended

# Decisions for one game while others wait in its lane.
_SHORT_TURN = 4


class Lane:
    """Games whose bots are to move, one game at a time and in the order they came."""

    def __init__(self, rest: float) -> None:
        # The share of its working time that a crowded lane then stands still. SQLite's write lock
        # has no queue, so a writer that never rests would keep the others out.
        self._rest = rest
        self._waiting: list[int] = []
        self._is_worked = False
        self._lock = Lock()

    def enter(self, game_pk: int) -> None:
        with self._lock:
            if game_pk not in self._waiting:
                self._waiting.append(game_pk)
            if self._is_worked:
                return
            self._is_worked = True
        try:
            while (next_pk := self._next()) is not None:
                self._take_turn(next_pk)
        except BaseException:
            self._is_worked = False
            raise

    def waiting(self) -> set[int]:
        with self._lock:
            return set(self._waiting) if self._is_worked else set()

    def _next(self) -> int | None:
        with self._lock:
            self._is_worked = bool(self._waiting)
            return self._waiting.pop(0) if self._waiting else None

    def _take_turn(self, game_pk: int) -> None:
        if not self._waiting:
            unattended.move(game_pk)
            return
        began = time.monotonic()
        unattended.move(game_pk, steps=_SHORT_TURN)
        time.sleep((time.monotonic() - began) * self._rest)


_WITH_PEOPLE = Lane(rest=0.25)
_BOTS_ALONE = Lane(rest=1)


def move_bots(game_pk: int) -> None:
    """Have a game's bots move. A table where a person plays never waits for one where none does."""
    people = Seat.objects.filter(game=game_pk, user__isnull=False, autopilot="")
    (_WITH_PEOPLE if people.exists() else _BOTS_ALONE).enter(game_pk)


def waiting_games() -> set[int]:
    """The games that this process will get to without being woken again."""
    return _WITH_PEOPLE.waiting() | _BOTS_ALONE.waiting()
