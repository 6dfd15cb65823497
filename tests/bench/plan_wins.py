"""What a way to plan costs in games won, by the pure rules.

One team plans its rivals' lowest card for every trick. The easy bot decides whenever that team is
asked, and plays the other teams. Every way gets the same deals and dice.
"""

import math
import statistics
from functools import partial
from multiprocessing import Pool
from typing import NamedTuple

from games.bots import easy
from games.bots.match import play_game
from games.bots.plans import Guard, Intent, PlannedCard, follow, in_shedding_order
from games.rules.table import Table

IN_TURN = None
# As `Guard.ASK`, with standing orders in place of the easy bot for the choices in wars.
WITH_ORDERS = "with orders"
GUARDS = (IN_TURN, *Guard, WITH_ORDERS)


class Wins(NamedTuple):
    """In points, with the difference from deciding in turn, and its 95% interval."""

    share: float
    difference: float
    margin: float

    def __str__(self):
        paired = f" ({self.difference:+.1f} ± {self.margin:.1f})" if self.margin else ""
        return f"wins {self.share:.1f}%{paired}"


def measure(deals):
    """The `Wins` of each of the `GUARDS`."""
    with Pool() as pool:
        outcomes = pool.map(_play_each_way, range(deals), chunksize=50)
    return {guard: _compare(outcomes, guard) for guard in GUARDS}


def _play_each_way(deal):
    table = Table()
    suit = table.suits[deal % len(table.suits)]
    rivals = dict.fromkeys(table.suits, easy.choose)
    return {
        guard: play_game(table, rivals | {suit: partial(_plan, guard)}, f"pace/{deal}").winner
        == suit
        for guard in GUARDS
    }


def _plan(guard, view):
    if guard == WITH_ORDERS:
        return follow(Intent(orders="always"), view) if view.war else _plan(Guard.ASK, view)
    if guard is IN_TURN or view.war:
        return easy.choose(view)
    card = in_shedding_order(view.hand, view.suit)[0]
    intent = Intent((PlannedCard(len(view.tricks), card, guard=guard),))
    return follow(intent, view) or easy.choose(view)


def _compare(outcomes, guard):
    differences = [100 * (won[guard] - won[IN_TURN]) for won in outcomes]
    return Wins(
        share=100 * statistics.fmean(won[guard] for won in outcomes),
        difference=statistics.fmean(differences),
        margin=1.96 * statistics.stdev(differences) / math.sqrt(len(outcomes)),
    )
