"""The stage: a frame with what is mine laid over it, from where I sit to my guesses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.rules.cards import Card
from games.rules.view import SeatView
from games.selectors.felt import hand_at

from .cues import Cue
from .frame import Frame


class Suspicion(NamedTuple):
    """The reader's mark on a seat, and where it is changed."""

    path: str
    suit: str  # empty until they guess


class Place(NamedTuple):
    """A seat as one reader has it."""

    number: int
    name: str
    plate: SafeString
    is_me: bool
    is_partner: bool
    suspicion: Suspicion | None
    open_team: str
    away_until: datetime | None


@dataclass(frozen=True)
class Stage:
    frame: Frame
    view: SeatView
    # Each of these is by seat. The live table has the first two, and an open replay the third.
    suspicions: Mapping[int, Suspicion] = field(default_factory=dict)
    away_until: Mapping[int, datetime] = field(default_factory=dict)
    open_teams: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return self.view.table.seats

    @property
    def my_suit(self) -> str | None:
        return self.view.suit

    @property
    def partners(self) -> tuple[str, ...]:
        return tuple(self.frame.names[seat] for seat in self.view.partners)

    @property
    def shows_my_deal(self) -> bool:
        """Whether the middle of the felt turns my suit over, in place of the public frame's."""
        return self.frame.cue is Cue.DEAL and bool(self.my_suit)

    @cached_property
    def hand(self) -> tuple[Card, ...]:
        seat = self.view.seat
        return () if seat is None else hand_at(self.view, self.frame.felt, seat)

    @property
    def sides(self) -> tuple[list[Place], list[Place]]:
        """The far and the near half of the seats, clockwise. Mine, or else the first, is last."""
        first, *others = self.view.table.clockwise(self.view.seat or 0)
        places = list(map(self._place, [*others, first]))
        return places[: self.size // 2], places[self.size // 2 :]

    def _place(self, seat: int) -> Place:
        return Place(
            number=seat,
            name=self.frame.names[seat],
            plate=self.frame.drawn.plates[seat],
            is_me=seat == self.view.seat,
            is_partner=seat in self.view.partners,
            suspicion=self.suspicions.get(seat),
            open_team=self.open_teams[seat] if self.open_teams else "",
            away_until=self.away_until.get(seat),
        )
