"""The deal and every die, derived from a seed so that anyone can check them afterwards.

The method is public and frozen: docs/record.md gives it step by step.
"""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

from .deal import Deal, deal_out
from .moves import Action, Faces, SeatMove
from .table import Table

METHOD = "hmac-sha256/1"

_Item = TypeVar("_Item")


def commitment_to(seed: str) -> str:
    """The hash that binds the site to a seed without revealing it."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance(NamedTuple):
    """The source of a game's luck: the site's seed, and what each seat's browser added."""

    seed: str
    contributions: tuple[str, ...]

    def deal(self, table: Table) -> Deal:
        dealer = _below(table.seats, self._numbers("dealer"))
        teams = _shuffled(table.team_cards(), self._numbers("teams"))
        pack = _shuffled(table.pack(), self._numbers("pack"))
        return Deal(table, dealer, tuple(teams), deal_out(table, dealer, pack))

    def roll(self, seat: int, turn: int, *, six_stands: bool) -> Faces:
        """The faces of a seat's roll.

        `turn` counts this seat's earlier moves, so other seats' rolls can't change it.
        """
        numbers = self._numbers(f"roll/{seat}/{turn}")
        faces = [_below(6, numbers) + 1]
        while faces[-1] == 6 and not six_stands:
            faces.append(_below(6, numbers) + 1)
        return tuple(faces)

    def check(self, deal: Deal, moves: Iterable[SeatMove]) -> None:
        """Raise `ValueError` unless the deal and every die follow from the seed."""
        due = self.deal(deal.table)
        for part in ("dealer", "teams", "hands"):
            if getattr(deal, part) != getattr(due, part):
                raise ValueError(f"the seed does not give the record's {part}")
        turns: Counter[int] = Counter()
        for index, (seat, action, faces) in enumerate(moves):
            if action is Action.ROLL:
                # Whether a six may stand is for the rules to judge.
                roll = self.roll(seat, turns[seat], six_stands=faces == (6,))
                if faces != roll:
                    raise ValueError(f"the seed does not give the dice of move {index}")
            turns[seat] += 1

    def _numbers(self, label: str) -> Iterator[int]:
        """An endless stream of 32-bit numbers, which is another for each label."""
        secret = ":".join((self.seed, *self.contributions))
        key = hashlib.sha256(secret.encode()).digest()
        for counter in count():
            digest = hmac.digest(key, f"{label}#{counter}".encode(), "sha256")
            yield int.from_bytes(digest[:4])


def _below(bound: int, numbers: Iterator[int]) -> int:
    # Numbers past the last whole multiple of the bound are skipped: they would favour low results.
    limit = 2**32 - 2**32 % bound
    return next(number for number in numbers if number < limit) % bound


def _shuffled(items: Sequence[_Item], numbers: Iterator[int]) -> list[_Item]:
    pile = list(items)
    for last in range(len(pile) - 1, 0, -1):
        other = _below(last + 1, numbers)
        pile[last], pile[other] = pile[other], pile[last]
    return pile
