"""Which look a seat gets, so that no two at a table are alike."""

from collections import Counter
from collections.abc import Collection
from math import lcm

from accounts.models import Colour, Emblem, Look

__all__ = ["NO_WISH", "Look", "default_look", "free_look"]

NO_WISH = Look("", "")

_COLOURS = Colour.values
_EMBLEMS = Emblem.values
_PAIRS = len(_COLOURS) * len(_EMBLEMS)


def default_look(number: int) -> Look:
    """A seat's default look, which is unique. Neighbours differ in colour and in emblem."""
    # Stepping through both lists comes round to the first pair, so each lap skips an emblem.
    laps = number // lcm(len(_COLOURS), len(_EMBLEMS))
    return Look(_COLOURS[number % len(_COLOURS)], _EMBLEMS[(number + laps) % len(_EMBLEMS)])


def free_look(number: int, taken: Collection[Look], wish: Look = NO_WISH) -> Look:
    """The free look that is nearest to the wish, and otherwise least like those that are taken."""
    colours = Counter(look.colour for look in taken)
    emblems = Counter(look.emblem for look in taken)

    def drawbacks(look: Look) -> tuple[bool, bool, int]:
        likeness = colours[look.colour] + emblems[look.emblem]
        return look.emblem != wish.emblem, look.colour != wish.colour, likeness

    every_look = map(default_look, range(number, number + _PAIRS))
    return min((look for look in every_look if look not in taken), key=drawbacks)
