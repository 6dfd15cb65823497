"""What the seats are called, now and earlier in the game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.prepared import prepared
from games.models import Announcement, Game, Seat

HANDOVERS = (Announcement.Kind.BOT_SEATED, Announcement.Kind.PERSON_SEATED)


class Handover(NamedTuple):
    pk: int
    after_moves: int
    seat: int
    former: int | None
    former_name: str


class Roster(NamedTuple):
    """A seat may change hands, but its earlier moves stay with whoever made them."""

    names: tuple[str, ...]
    handovers: tuple[Handover, ...] = ()

    def at(self, move: int) -> tuple[str, ...]:
        return self._before([h for h in self.handovers if h.after_moves > move])

    def at_announcement(self, pk: int) -> tuple[str, ...]:
        return self._before([h for h in self.handovers if h.pk > pk])

    def _before(self, handovers: Sequence[Handover]) -> tuple[str, ...]:
        if not handovers:
            return self.names
        formers = {h.seat: h.former_name for h in reversed(handovers)}
        return tuple(formers.get(seat, name) for seat, name in enumerate(self.names))


def roster_of(game: Game, seats: Sequence[Seat]) -> Roster:
    handovers = (
        Handover(pk, after_moves, seat, former, name or seats[seat].anonymous)
        for pk, after_moves, seat, former, name in _handovers(game.pk)
    )
    return Roster(tuple(map(str, seats)), tuple(handovers))


@prepared
def _handovers(game: int) -> QuerySet[Announcement, Any]:
    rows = Announcement.objects.filter(game=game, kind__in=HANDOVERS).order_by("pk")
    return rows.values_list(*Handover._fields)
