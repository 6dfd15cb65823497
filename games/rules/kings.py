"""A war of kings (§9)."""

from dataclasses import replace

from .events import Event, EventKind, Telling
from .moves import Action, Faces
from .war import Outcome, War, equal_dice_pass_on


def six_stands(faces: Faces) -> bool:
    """§9: a king's roll is one die, whatever it shows."""
    return len(faces) == 1 and 1 <= faces[0] <= 6


def settle_king_throw(war: War) -> Telling[Outcome]:
    """§9: the highest roll crowns, and those who share it throw again among themselves."""
    highest = war.showing(max(face for _, face in war.throw))
    # Only a first throw can have every king in it, so an equal roll-off never passes on.
    if highest == war.seats:
        return (yield from equal_dice_pass_on(war))
    if len(highest) > 1:
        yield Event(EventKind.KINGS_TIED, seats=highest)
        return replace(war, actors=highest, throw=())
    yield Event(EventKind.HIGHEST_KING, seat=highest[0])
    return replace(war, action=Action.CROWN, actors=highest)
