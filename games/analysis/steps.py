"""A whole game's analysis, one step at a time."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from games.rules.engine import decision_of, replay
from games.rules.record import Record

from .chances import chances_by_trick
from .review import Decided, review


def analyse(
    record: Record, own_moves: Mapping[str, Collection[int]], *, with_chances: bool
) -> Iterator[dict[str, Any]]:
    """Give the chances, and then each seat's review of these moves, as JSON values."""
    states = [state for state, _events in replay(record.deal, record.moves)]
    if with_chances:
        yield {"chances": chances_by_trick(states)}
    for seat, indexes in own_moves.items():
        made = (Decided(index, states[index], record.moves[index]) for index in sorted(indexes))
        findings = review(filter(_had_a_choice, made))
        yield {"seat": seat, "findings": [finding._asdict() for finding in findings]}


def _had_a_choice(decided: Decided) -> bool:
    asked = decision_of(decided.state, decided.move.seat)
    return bool(asked and len(asked.options) > 1)
