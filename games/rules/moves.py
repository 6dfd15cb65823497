"""What a seat can be asked, and the move that it answers with."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Card

Faces = tuple[int, ...]
Option = Card | int


class Action(StrEnum):
    PLAY = "play"
    ROLL = "roll"
    REMOVE = "remove"
    ADD = "add"
    CROWN = "crown"


class SeatMove(NamedTuple):
    """One move by one seat. The value is the card played, the faces rolled or the seat chosen."""

    seat: int
    action: Action
    value: Card | Faces | int


class Decision(NamedTuple):
    """What a seat is asked. A roll has no options."""

    seat: int
    action: Action
    options: tuple[Option, ...] = ()


class IllegalMove(ValueError):
    """The rules do not allow this move now."""
