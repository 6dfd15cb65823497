"""What everybody at the table sees happen. No event holds a secret."""

from collections.abc import Generator
from enum import StrEnum, auto
from typing import NamedTuple, TypeVar

from .cards import Card
from .moves import Faces


class EventKind(StrEnum):
    PLAYED = auto()
    WAR_BEGAN = auto()
    FINAL_WAR_BEGAN = auto()
    ROLLED = auto()
    FOURS_STAYED = auto()
    ALL_EQUAL = auto()
    ONES_STAYED = auto()
    LONE_ONE = auto()
    REMOVED = auto()
    THREES_LEFT = auto()
    ADDED = auto()
    NOBODY_TO_ADD = auto()
    NEW_THROW = auto()
    EMPTIED = auto()
    LAST_STANDING = auto()
    KINGS_TIED = auto()
    HIGHEST_KING = auto()
    CROWNED = auto()
    TRICK_WON = auto()
    GAME_WON = auto()


class Event(NamedTuple):
    """One thing that happened. `seat` did it or won, and `seats` are those whom it concerns."""

    kind: EventKind
    seat: int | None = None
    seats: tuple[int, ...] = ()
    card: Card | None = None
    faces: Faces = ()
    rank: int | None = None
    suit: str | None = None


_Result = TypeVar("_Result")

# A step of the rules yields what happens, and returns where that leaves things.
Telling = Generator[Event, None, _Result]
