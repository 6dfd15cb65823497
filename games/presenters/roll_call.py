"""The question that a live game asks before its clocks run."""

from dataclasses import dataclass
from datetime import datetime

from .visit import Visit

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
    if not (game.is_running and (called := visit.at_version.called)):
        return None
    return RollCall(
        names=[visit.names[number] for number in called],
        asks_me=bool(visit.seat and visit.seat.number in called),
        ends_at=None if game.is_paused else game.roll_call_until,
    )
