"""Each suit's chance to win from a position, with all hands open. See docs/analysis.md."""

from collections.abc import Iterable

import numpy as np

from games.bots import easy
from games.bots.match import play_on
from games.rules.chance import Chance
from games.rules.state import GameState
from games.rules.view import view_of

from .playouts import play_out
from .worlds import open_worlds

# The number of playouts at a table of eight. A larger table gets fewer, since each costs more.
PLAYOUTS = 240
# Between tricks only the critic is asked. Worlds then differ only where the deal was uneven.
UNPLAYED_WORLDS = 8
_THOUSANDTHS = 1000


def chances(state: GameState) -> dict[str, float]:
    """Estimate each suit's chance to win from this state.

    The chances are thousandths that add up to 1, and are the same every time. Only a suit that
    can't catch up has none.
    """
    left = state.table.tricks - len(state.tricks)
    count = playouts_for(state, PLAYOUTS) if state.plays or left < 2 else UNPLAYED_WORLDS
    if state.all_tricks_played:
        samples = final_wars(state, count)
    else:
        # Playing further would count on one line of play, which people don't keep to.
        until = len(state.tricks) + bool(state.plays)
        random = np.random.default_rng(0)
        samples = play_out(view_of(state, None), open_worlds(state, count), until, random)
    scores = np.array(list(state.scores.values()))
    can_win = (scores + left >= scores.max()) & (not state.winner)
    return dict(zip(state.table.suits, _rounded(samples.mean(0), can_win), strict=True))


def chances_by_trick(states: Iterable[GameState]) -> list[dict[str, float]]:
    """Return the chances before each trick and after the last, given all of a game's states."""
    between_tricks = {len(state.tricks): state for state in reversed(list(states))}
    return [chances(between_tricks[tricks]) for tricks in sorted(between_tricks)]


def final_wars(state: GameState, count: int, seed: int = 0) -> np.ndarray:
    """Who wins, in each of `count` final wars. They are short, and fought by the real rules."""
    suits = state.table.suits
    # In a final war the strong bot chooses as the easy one does.
    bots = dict.fromkeys(suits, easy.choose)
    winners = []
    for war in range(count):
        ends = [after for _move, after in play_on(state, bots, Chance(f"{seed}/{war}", ()))]
        winners.append(suits.index((ends or [state])[-1].winner or ""))
    return np.eye(len(suits))[winners]


def playouts_for(state: GameState, at_eight: int) -> int:
    """Scale a number of playouts for eight seats, so that they take about as long at this table."""
    table = state.table
    cost = max(table.seats / 8, 1) * max(table.tricks / 12, 1)
    return max(round(at_eight / cost), at_eight // 4)


def _rounded(shares: np.ndarray, can_win: np.ndarray) -> list[float]:
    parts = np.maximum(np.round(shares * _THOUSANDTHS).astype(int), can_win)
    parts[parts.argmax()] += _THOUSANDTHS - parts.sum()
    return [int(part) / _THOUSANDTHS for part in parts]
