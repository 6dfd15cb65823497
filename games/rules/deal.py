"""The deal: who dealt, and each seat's team and hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from .cards import Card
from .table import Table


@dataclass(frozen=True, slots=True)
class Deal:
    """How a game began. One that the table and dealer could not give can't be made."""

    table: Table
    dealer: int
    teams: tuple[str, ...]
    hands: tuple[tuple[Card, ...], ...]

    def __post_init__(self) -> None:
        table = self.table
        pack = self.table.pack()
        if not 0 <= self.dealer < table.seats:
            raise ValueError(f"dealer must be a seat from 0 to {table.seats - 1}")
        if Counter(self.teams) != Counter(table.team_cards()):
            raise ValueError(f"teams must give {table.team_size} seats to each of {table.suits}")
        if len(self.hands) != table.seats:
            raise ValueError(f"hands must have {table.seats} entries, one for each seat")
        for seat, due in enumerate(deal_out(table, self.dealer, pack)):
            if (held := len(self.hands[seat])) != len(due):
                raise ValueError(f"seat {seat} has {held} cards, but is dealt {len(due)}")
        if surplus := Counter(chain(*self.hands)) - Counter(pack):
            raise ValueError(f"hands hold more of {min(surplus)} than the table has")


def deal_out(table: Table, dealer: int, pack: Sequence[Card]) -> tuple[tuple[Card, ...], ...]:
    """Deal the pack into hands, one card at a time, clockwise from the dealer's left."""
    seats = table.seats
    return tuple(tuple(pack[(seat - dealer - 1) % seats :: seats]) for seat in range(seats))
