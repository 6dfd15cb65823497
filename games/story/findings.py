"""What a review has found about one decision, and what may fairly be said of it."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

# A difference must be this many standard errors, and this large, since the method is not exact.
SURE_AT = 3
SMALLEST_DIFFERENCE = 0.03


class Grade(StrEnum):
    MISTAKE = auto()
    GOOD = auto()  # as the strong bot, and it mattered
    BETTER = auto()  # than the strong bot
    CLOSE = auto()


class Finding(NamedTuple):
    """A review's comparison of one move with one `other` option, written as in a record."""

    move: int
    advice: Any  # the strong bot's choice
    other: Any  # that, or where the player `agreed` with it, its next best
    chance: float
    other_chance: float
    error: float  # the standard error of their difference
    agreed: bool

    @property
    def loss(self) -> float:
        return self.other_chance - self.chance

    @property
    def weight(self) -> float:
        """How much this deserves to be shown. A loss counts double, since it teaches most."""
        if self.agreed:
            return max(-self.loss, 0) / 2
        return self.loss if self.loss > 0 else -self.loss / 2

    @property
    def grade(self) -> Grade:
        if abs(self.loss) < max(SURE_AT * self.error, SMALLEST_DIFFERENCE):
            return Grade.CLOSE
        if self.agreed:
            # Following the advice is never called a mistake.
            return Grade.GOOD if self.loss < 0 else Grade.CLOSE
        return Grade.MISTAKE if self.loss > 0 else Grade.BETTER
