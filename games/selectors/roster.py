"""What the seats are called, now and earlier in the game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.looks import Look
from games.models import AnnouncementKind, Game, Seat

from .log import LoggedAnnouncement, logged_announcements

HANDOVERS = (AnnouncementKind.BOT_SEATED, AnnouncementKind.PERSON_SEATED)


class Handover(NamedTuple):
    """A seat passing to another person or a bot."""

    pk: int
    after_moves: int
    seat: int
    former: int | None
    former_name: str


class Roster(NamedTuple):
    """The seats' names through a game, so that a move stays with whoever made it."""

    names: tuple[str, ...]
    handovers: tuple[Handover, ...] = ()
    # All that the handovers were picked from, which the log needs too.
    announcements: tuple[LoggedAnnouncement, ...] = ()
    looks: tuple[Look, ...] = ()

    def at(self, move: int) -> tuple[str, ...]:
        """The names when this move was made."""
        return self._before([h for h in self.handovers if h.after_moves > move])

    def at_announcement(self, pk: int) -> tuple[str, ...]:
        return self._before([h for h in self.handovers if h.pk > pk])

    def _before(self, handovers: Sequence[Handover]) -> tuple[str, ...]:
        if not handovers:
            return self.names
        formers = {h.seat: h.former_name for h in reversed(handovers)}
        return tuple(formers.get(seat, name) for seat, name in enumerate(self.names))


def roster_of(game: Game, seats: Sequence[Seat]) -> Roster:
    announced = tuple(logged_announcements(game))
    handovers = (
        Handover(pk, after_moves, seat, former, name or seats[seat].anonymous)
        for pk, after_moves, kind, seat, _by_admin, former, name in announced
        if kind in HANDOVERS and seat is not None
    )
    looks = tuple(seat.look for seat in seats)
    return Roster(tuple(map(str, seats)), tuple(handovers), announced, looks)
