"""Weighing a player's decisions from their own view at the time. See docs/analysis.md.

Both options are played out in the same imagined worlds, with new dice. So neither the hidden cards
nor what really happened next has any part in it.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from games.bots import strong
from games.rules.cards import Card
from games.rules.engine import apply
from games.rules.moves import Action, Option, SeatMove
from games.rules.record import write_value
from games.rules.state import GameState
from games.rules.view import SeatView, view_of
from games.story.findings import Finding

from .chances import final_wars, playouts_for
from .playouts import play_out
from .worlds import imagined_worlds

MOST_WEIGHED = 16  # the latest, since those decide a long game
MOST_SHOWN = 3
# The numbers of worlds at a table of eight. The second look draws new worlds, or it would repeat
# the first one's luck.
FIRST_LOOK = 48
SECOND_LOOK = 320


class Decided(NamedTuple):
    """A move where the player had a choice, with its index and the state that it was made in."""

    index_in_log: int
    state: GameState
    move: SeatMove


def review(decisions: Iterable[Decided]) -> list[Finding]:
    """The few of one seat's decisions that mattered most, in the order of the game."""
    weighed = []
    for decided in list(decisions)[-MOST_WEIGHED:]:
        view = view_of(decided.state, decided.move.seat)
        advice = strong.choose(view)
        other = advice if advice != decided.move.value else _next_best(view, advice)
        if other is not None:
            weighed.append((_weigh(decided, advice, other, FIRST_LOOK), decided, advice, other))
    weighed.sort(key=lambda entry: -entry[0].weight)
    return sorted(
        _weigh(decided, advice, other, SECOND_LOOK)
        for _first, decided, advice, other in weighed[:MOST_SHOWN]
    )


def _next_best(view: SeatView, best: Option) -> Option | None:
    """Return the card that the strong bot would play if it lacked `best`. None for a war choice."""
    rest = tuple(card for card in view.hand if card != best)
    return strong.choose(replace(view, hand=rest)) if isinstance(best, Card) and rest else None


def _weigh(decided: Decided, advice: Option, other: Option, worlds: int) -> Finding:
    index, state, move = decided
    count = playouts_for(state, worlds)
    seed = index * 1000 + worlds
    mine = _chances_after(state, move, count, seed)
    theirs = _chances_after(state, move._replace(value=other), count, seed)
    return Finding(
        move=index,
        advice=write_value(advice),
        other=write_value(other),
        chance=round(float(mine.mean()), 4),
        other_chance=round(float(theirs.mean()), 4),
        error=round(float((theirs - mine).std() / np.sqrt(count)), 4),
        agreed=advice == move.value,
    )


def _chances_after(state: GameState, move: SeatMove, count: int, seed: int) -> np.ndarray:
    """The mover's chance to win after this move, in each world that they could have been in."""
    assert move.action is not Action.ROLL
    after, _events = apply(state, move)
    suit = state.table.suits.index(state.teams[move.seat])
    if state.all_tricks_played:  # nothing is hidden any more
        return final_wars(after, count, seed)[:, suit]
    view = view_of(after, move.seat)
    random = np.random.default_rng(seed)
    worlds = imagined_worlds(view, count, random)
    return play_out(view, worlds, len(state.tricks) + 1, random)[:, suit]
