"""What the score means to a team, and the small tools that all features are built with.

Here a suit is its place in `table.suits`, a rank counts from 0 for a two, and the first axis of
every array is the decision: a real game asks for one, and training for thousands at once.
"""

from typing import NamedTuple

import numpy as np

from games.rules.cards import SUITS
from games.rules.table import RULES_OF_PLAY, Table

# The networks have an input for each of these rules. Adding another means training them anew.
_RULES_TRAINED_ON = [(name, RULES_OF_PLAY[name]) for name in ("lead", "all_fours", "war_ends")]


class TeamStanding(NamedTuple):
    """Where the deciding team stands: the scores, and the tricks left to change them."""

    table: Table
    tricks_left: int  # this one included
    suit: np.ndarray  # the deciding seat's
    scores: np.ndarray  # by suit

    @property
    def own(self) -> np.ndarray:
        """For each suit, whether it is ours."""
        return np.arange(len(self.table.suits)) == self.suit[:, None]

    @property
    def gaps(self) -> np.ndarray:
        """How far each suit is ahead of ours."""
        return self.scores - pick(self.scores, self.suit)[:, None]

    @property
    def worth(self) -> np.ndarray:
        """Roughly what a point to each suit is worth to us: 1 for ours, and -1 for all others."""
        own = self.own
        lead = np.clip(self.gaps * 2 / np.sqrt(self.tricks_left), -30, 30)
        threat = np.where(own, 0, np.exp(lead))
        share_of_threat = threat / threat.sum(1, keepdims=True)
        return (own - share_of_threat).astype(np.float32)

    def features(self) -> np.ndarray:
        """The inputs that every network shares: the score, the tricks left and the table."""
        table = self.table
        left = self.tricks_left
        rivals = np.full((len(self.suit), len(SUITS)), -99)
        rivals[:, : len(table.suits)] = np.where(self.own, -99, self.gaps)
        gaps = np.sort(rivals, 1)[:, 1:]
        best = gaps[:, -1]
        return columns(
            np.clip(gaps, -5, 5) / 3,
            np.tanh(gaps / np.sqrt(left)),
            best[:, None] == np.arange(-1, 2),
            abs(best) > left,
            abs(best) == left,
            min(left, 14) / 6 - 1,
            1 / left,
            np.log2(table.seats / 8),
            len(table.suits) - 4,
            *(getattr(table, name) == rule.other for name, rule in _RULES_TRAINED_ON),
        )


def pick(rows: np.ndarray, places: np.ndarray) -> np.ndarray:
    """From each row, the entry or entries at that row's places."""
    index = np.arange(len(rows))
    return rows[index if places.ndim == 1 else index[:, None], places]


def columns(first: np.ndarray, *others: np.ndarray | float) -> np.ndarray:
    """Set numbers, columns and blocks of columns side by side, as shared features."""
    rows = len(first)
    parts = [np.full(rows, part) if np.ndim(part) == 0 else part for part in (first, *others)]
    return np.concatenate([np.reshape(part, (rows, -1)) for part in parts], 1, dtype=np.float32)


def layers(*parts: np.ndarray) -> np.ndarray:
    """Stack the parts as the features of the options, one feature from each part."""
    return np.stack(parts, dtype=np.float32).transpose(1, 2, 0).copy()
