"""Games between players who err, which is all that the analysis assumes about people."""

from functools import cached_property

import numpy as np

from games.bots import strong
from games.bots.simulation.batch import GameBatch
from games.bots.simulation.players import EASY, LEARNER, RANDOM

# Each game's players make up to this share of their choices at random.
MOST_SLIPS = 0.3


class ErringBatch(GameBatch):
    """Half its games are played as the strong bot would, half by rule of thumb, and all with slips.

    Its `kinds` don't say which, so the critic can't count on either.
    """

    @cached_property
    def _styles(self) -> np.ndarray:
        styles = [EASY] if strong.is_long_duel(self.table) else [EASY, LEARNER]
        return self.random.choice(styles, len(self.games))

    @cached_property
    def _slips(self) -> np.ndarray:
        return self.random.uniform(0, MOST_SLIPS, len(self.games))

    def _who_plays(self, team: np.ndarray) -> np.ndarray:
        return np.where(self._slip(self.games), RANDOM, self._styles)

    def _who_chooses(self, game: np.ndarray, team: np.ndarray) -> np.ndarray:
        # A war's choices are mostly obvious, and asking the network would double the time.
        return np.where(self._slip(game), RANDOM, EASY)

    def _slip(self, game: np.ndarray) -> np.ndarray:
        return self.random.random(len(game)) < self._slips[game]


def unknown_kinds(games: int, suits: int) -> np.ndarray:
    return np.full((games, suits), LEARNER)
