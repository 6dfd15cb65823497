"""What the table asks of players who may not be there: the warning, and the roll call."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.presenters.visit import Visit


class SeatWarning(NamedTuple):
    """A line, and the label of the one button that answers it by saying that the reader is here."""

    text: str
    button: str


def seat_warning(visit: Visit) -> SeatWarning | None:
    game, seat = visit.game, visit.seat
    if not (seat and game.is_open):
        return None
    if game.closes_at:
        line = _("Nobody is playing. The table closes %(time)s, unless somebody comes back.")
        return SeatWarning(line % {"time": words.local_time(game.closes_at)}, _("Keep it open"))
    if game.is_waiting:
        line = _("Nobody is playing, so the table waits until somebody comes back.")
        return SeatWarning(line, _("Take my seat back"))
    if seat.has_stand_in and game.is_playing:
        return SeatWarning(_("A stand-in is playing for you."), _("Take my seat back"))
    if seat.has_stand_in:
        line = _("A stand-in will play for you when the clocks run.")
        return SeatWarning(line, _("Take my seat back"))
    if seat.misses:
        line = _(
            "You missed a turn, so a stand-in moved for you. "
            "Miss the next, and your seat goes on autopilot."
        )
        return SeatWarning(line, _("I’m here"))
    return None


MOST_NAMES = 4  # the dock of a phone has room for no more


@dataclass(frozen=True)
class RollCall:
    names: list[str]  # of those who have not answered
    asks_me: bool
    ends_at: datetime | None

    @property
    def has_too_many_to_name(self) -> bool:
        return len(self.names) > MOST_NAMES


def roll_call(visit: Visit) -> RollCall | None:
    game = visit.game
    if not (game.is_running and (called := visit.public.called)):
        return None
    return RollCall(
        names=[visit.names[number] for number in called],
        asks_me=bool(visit.seat and visit.seat.number in called),
        ends_at=None if game.is_paused else game.roll_call_until,
    )
