"""The colours and emblems that a player can change to, a tap for each."""

from typing import NamedTuple

from accounts.models import Colour, Emblem
from games.looks import Look
from games.presenters.visit import Visit


class LookChoice(NamedTuple):
    """One button, with the look that it would give."""

    look: Look
    label: str
    is_mine: bool
    is_taken: bool


class LookPicker(NamedTuple):
    mine: Look  # in Settings, a part that is not chosen yet is empty
    taken: frozenset[Look]

    @property
    def colours(self) -> list[LookChoice]:
        return [self._choice(self.mine._replace(colour=c.value), c.label) for c in Colour]

    @property
    def emblems(self) -> list[LookChoice]:
        return [self._choice(self.mine._replace(emblem=e.value), e.label) for e in Emblem]

    @property
    def has_taken_choice(self) -> bool:
        return any(choice.is_taken for choice in (*self.colours, *self.emblems))

    def _choice(self, look: Look, label: object) -> LookChoice:
        return LookChoice(look, str(label), look == self.mine, look in self.taken)


def look_picker(visit: Visit) -> LookPicker:
    """The picker of a seated reader. Only what other people have is taken, since bots give way."""
    people = (seat for seat in visit.seats if not seat.bot and seat != visit.seat)
    return LookPicker(visit.own_seat.look, frozenset(seat.look for seat in people))
