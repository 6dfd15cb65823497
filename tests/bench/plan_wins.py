"""What being called only when it matters costs in games won, by the pure rules.

One team chooses it. The easy bot decides whenever that team is asked, and plays the other teams.
The same deals and dice are played again with that team deciding everything in turn.
"""

import math
import statistics
from multiprocessing import Pool

from games.bots import easy
from games.bots.match import play_game
from games.bots.plans import Call, Intent, follow
from games.rules.table import Table


def measure(deals):
    """Both shares of wins, and their difference in points with its 95% interval."""
    with Pool() as pool:
        outcomes = pool.map(_play_both_ways, range(deals), chunksize=50)
    in_turn, called_less = (100 * statistics.fmean(won) for won in zip(*outcomes, strict=True))
    differences = [100 * (second - first) for first, second in outcomes]
    margin = 1.96 * statistics.stdev(differences) / math.sqrt(deals)
    return (
        f"{called_less:.1f}% against {in_turn:.1f}% ({called_less - in_turn:+.1f} ± {margin:.1f})"
    )


def _play_both_ways(deal):
    table = Table()
    suit = table.suits[deal % len(table.suits)]
    rivals = dict.fromkeys(table.suits, easy.choose)
    return [
        play_game(table, rivals | {suit: choose}, f"pace/{deal}").winner == suit
        for choose in (easy.choose, _called_less)
    ]


def _called_less(view):
    decided = follow(Intent(only_when_it_matters=True), view)
    return easy.choose(view) if isinstance(decided, Call) else decided
