"""A moment of a finished game that is worth telling."""

from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.cards import Card

from .rounds import Deed, Round


class Kind(StrEnum):
    COMEBACK = auto()
    LEAD_LOST = auto()
    STREAK = auto()
    CLINCHER = auto()
    EQUALISER = auto()
    NEAR_MISS = auto()
    TOP_SCORER = auto()
    DECISIVE_WAR = auto()
    DECISIVE_CARD = auto()
    FINAL_CROWN = auto()
    FINAL_STAND = auto()
    DECISIVE_OWN_GOAL = auto()
    OWN_GOALS = auto()
    OWN_CROWN = auto()
    GAME_GIVEN_AWAY = auto()
    KINGMAKER = auto()
    SIXES = auto()
    SAME_DICE = auto()
    LONG_WAR = auto()
    BIG_WAR = auto()
    GATECRASHER = auto()
    GIANT_KILLER = auto()


class Highlight(NamedTuple):
    """One moment worth telling. The fields that its kind doesn't use are left empty."""

    kind: Kind
    weight: int  # how much it deserves telling, up to about 100
    round: Round
    deeds: tuple[Deed, ...] = ()  # of the one whom it is about
    other: Deed | None = None  # of a second person
    suit: str = ""
    rival: str = ""
    card: Card | None = None
    number: int = 0  # of tricks, cards, sixes or the like, as the kind has it
    total: int = 0  # what that is set against, or the face of equal dice
    tricks: tuple[int, ...] = ()  # all that it tells of, if more than its own
    last_move: int | None = None  # if it ends before its round does

    @property
    def ends_at(self) -> int:
        """How many moves had been made when it was over."""
        return 1 + (self.round.last_move if self.last_move is None else self.last_move)
