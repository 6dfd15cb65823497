"""The wars of many tricks, fought side by side. Columns are the cards in play order."""

from collections.abc import Callable

import numpy as np

from games.rules.table import Table

from ..card_features import RANK_COUNT
from ..standing import pick
from ..war_features import ADD, CROWN, REMOVE, next_war

_ROLL = 3
_OVER = 4


class Wars:
    """`ask` is given this object, some tricks and who chooses in each, and returns the targets."""

    def __init__(self, table: Table, ranks: np.ndarray, random: np.random.Generator) -> None:
        self.table = table
        self.ranks = ranks
        self.random = random
        paired = (ranks[:, :, None] == ranks[:, None, :]).sum(2) > 1
        self.winner = (ranks + RANK_COUNT * paired).argmax(1)
        self.rank = pick(ranks, self.winner)
        self.action = np.where(paired.any(1), _ROLL, _OVER)
        self.fighting = ranks == self.rank[:, None]
        self.faces = np.zeros_like(ranks)
        self.to_act = np.zeros_like(self.fighting)

    def fight(self, ask: Callable[["Wars", np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        """The winning column of each trick."""
        while (self.action != _OVER).any():
            self._throw(np.flatnonzero(self.action == _ROLL))
            self._after_twos(np.flatnonzero(self.action == REMOVE))
            self._after_fives(np.flatnonzero(self.action == ADD))
            if len(rows := np.flatnonzero(self.action < _ROLL)):
                chooser = self.to_act[rows].argmax(1)
                self.to_act[rows, chooser] = False
                self._obey(rows, ask(self, rows, chooser))
        return self.winner

    def _throw(self, rows: np.ndarray) -> None:
        fighting = self.fighting[rows]
        kings = self.rank[rows] == RANK_COUNT - 1
        dice = self.random.random(fighting.shape) * (5 + kings[:, None])
        faces = (dice.astype(int) + 1) * fighting
        size = fighting.sum(1)
        fours = faces == 4
        ones = faces == 1
        equal = (faces == faces.max(1, keepdims=True)).sum(1) == size
        fours_stay = ~kings & (2 * fours.sum(1) > size)
        if self.table.all_fours == "pass":
            fours_stay &= ~equal
        passes = equal & ~fours_stay
        rest = ~kings & ~fours_stay & ~passes
        ones_stay = rest & (ones.sum(1) > 1)
        lone_one = rest & (ones.sum(1) == 1)
        self.faces[rows] = faces
        self.fighting[rows[fours_stay]] = fours[fours_stay]
        self.fighting[rows[ones_stay]] = ones[ones_stay]
        self._pass_on(rows[passes])
        self._begin(rows[lone_one], CROWN, ones[lone_one])
        twos = rest & ~ones.any(1)
        self._begin(rows[twos], REMOVE, faces[twos] == 2)
        # The fraction that a die hides settles a tie among kings as fairly as a new throw.
        rolled = (dice * fighting)[kings & ~passes]
        self._begin(rows[kings & ~passes], CROWN, rolled == rolled.max(1, keepdims=True))

    def _after_twos(self, rows: np.ndarray) -> None:
        self.to_act[rows] &= self.fighting[rows]
        rows = rows[~self.to_act[rows].any(1) | (self.fighting[rows].sum(1) < 2)]
        rows = self._unless_over(rows)
        self.fighting[rows] &= self.faces[rows] != 3
        rows = self._unless_over(rows)
        self._begin(rows, ADD, self.fighting[rows] & (self.faces[rows] == 5))

    def _after_fives(self, rows: np.ndarray) -> None:
        rows = rows[~self.to_act[rows].any(1) | self.fighting[rows].all(1)]
        size = self.fighting[rows].sum(1)
        self.action[rows] = _ROLL
        self._pass_on(rows[size == 0])
        self._last_standing(rows[size == 1])

    def _obey(self, rows: np.ndarray, target: np.ndarray) -> None:
        action = self.action[rows]
        self.fighting[rows, target] = action != REMOVE
        self.winner[rows] = target
        self.action[rows[action == CROWN]] = _OVER

    def _begin(self, rows: np.ndarray, action: int, actors: np.ndarray) -> None:
        self.action[rows] = action
        self.to_act[rows] = actors

    def _unless_over(self, rows: np.ndarray) -> np.ndarray:
        if self.table.war_ends != "at_once":
            return rows
        alone = self.fighting[rows].sum(1) == 1
        self._last_standing(rows[alone])
        return rows[~alone]

    def _last_standing(self, rows: np.ndarray) -> None:
        self.winner[rows] = self.fighting[rows].argmax(1)
        self.action[rows] = _OVER

    def _pass_on(self, rows: np.ndarray) -> None:
        self.rank[rows] = next_war(self.ranks[rows], self.rank[rows])
        self.fighting[rows] = self.ranks[rows] == self.rank[rows, None]
