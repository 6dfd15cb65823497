"""The reader of public play: how likely each seat is to play for each suit. See docs/bots.md.

It never looks at `view.teams`, so after the unmasking it still says what the play gave away.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp

from games.rules.view import SeatView

from .tells import IN_WARS, Tell, tells_in

# By seat, the chance of each suit.
Reading = list[dict[str, float]]

_BALANCING_ROUNDS = 30
_SUREST = 20  # in log-odds, so that a very long game overflows nothing


def read_teams(view: SeatView, tells: Iterable[Tell] | None = None) -> Reading:
    """Give each seat's chance of each suit, from all the tells unless some are given."""
    suits = view.table.suits
    ours = {view.seat, *view.partners}
    rivals = [suit for suit in suits if suit != view.suit]
    odds = {
        seat: dict.fromkeys(rivals, 0.0) for seat in range(view.table.seats) if seat not in ours
    }
    for tell in tells_in(view) if tells is None else tells:
        if tell.seat in odds and tell.suit != view.suit:
            odds[tell.seat][tell.suit] += tell.weight
    chances = dict(zip(odds, _balanced(list(odds.values())), strict=True))
    nothing = dict.fromkeys(suits, 0.0)
    return [nothing | chances.get(seat, {view.suit or "": 1.0}) for seat in range(view.table.seats)]


def name_teams(view: SeatView, *, is_easy: bool = False) -> list[str]:
    """The suit that a bot would name for each seat. An easy one notices only choices in wars."""
    tells = [tell for tell in tells_in(view) if tell.kind in IN_WARS or not is_easy]
    reading = read_teams(view, tells)
    named: dict[int, str] = {}
    members: Counter[str] = Counter()
    # The surest are named first, until a team is full.
    pairs = [(seat, suit) for seat, chances in enumerate(reading) for suit in chances]
    for seat, suit in sorted(pairs, key=lambda pair: -round(reading[pair[0]][pair[1]], 9)):
        if seat not in named and members[suit] < view.table.team_size:
            named[seat] = suit
            members[suit] += 1
    return [named[seat] for seat in range(view.table.seats)]


def _balanced(odds: Reading) -> Reading:
    """Turn log-odds into chances that add up to 1 for a seat, and make all teams equally large."""
    rows = [
        {suit: exp(max(value - max(row.values()), -_SUREST)) for suit, value in row.items()}
        for row in odds
    ]
    for _round in range(_BALANCING_ROUNDS):
        sizes = {suit: sum(row[suit] for row in rows) for suit in rows[0]}
        rows = [_as_shares({suit: row[suit] / sizes[suit] for suit in row}) for row in rows]
    return rows


def _as_shares(row: dict[str, float]) -> dict[str, float]:
    total = sum(row.values())
    return {suit: value / total for suit, value in row.items()}
