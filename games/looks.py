"""Which look a seat gets when nobody has chosen one."""

from math import lcm

from accounts.models import Colour, Emblem, Look

__all__ = ["Look", "default_look"]

_COLOURS = Colour.values
_EMBLEMS = Emblem.values


def default_look(number: int) -> Look:
    """The look of this seat: unlike any other seat's, and in both parts unlike its neighbours'."""
    # Stepping through both lists comes round to the first pair, so each lap skips an emblem.
    laps = number // lcm(len(_COLOURS), len(_EMBLEMS))
    return Look(_COLOURS[number % len(_COLOURS)], _EMBLEMS[(number + laps) % len(_EMBLEMS)])
