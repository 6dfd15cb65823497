"""The wars of many tricks, fought side by side. Columns are the cards in play order."""

from collections.abc import Callable, Sequence

import numpy as np

from games.rules.cards import RANKS
from games.rules.moves import Action
from games.rules.table import Table
from games.rules.war import War

from ..card_features import RANK_COUNT
from ..standing import pick
from ..war_features import ACTIONS, ADD, CROWN, REMOVE, next_war

_ROLL = 3
_OVER = 4


class WarBatch:
    """The wars of a batch of tricks, with a row of `ranks` for each trick."""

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
        self._dice_down: np.ndarray | None = None

    def resume(self, war: War, seats: Sequence[int]) -> None:
        """Put every trick at this point of a real war. `seats` says whose each column is."""
        assert war.rank
        faces = np.array([dict(war.throw).get(seat, 0) for seat in seats])
        is_to_act = np.isin(seats, war.actors)
        self.rank[:] = RANKS.index(war.rank)
        self.fighting[:] = np.isin(seats, war.seats)
        self.action[:] = ACTIONS.get(war.action, _ROLL)
        if war.action is Action.ROLL:
            # A king that is not in a second throw has no face, and so can't be the highest.
            self._dice_down = np.where(is_to_act, np.nan, faces)
        else:
            self.faces[:] = faces
            self.to_act[:] = is_to_act

    def fight(self, ask: Callable[["WarBatch", np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        """Fight every war to its end, and return the winning column of each trick.

        `ask` is given this object, some tricks and who chooses in each, and returns the targets.
        """
        while (self.action != _OVER).any():
            self._throw(np.flatnonzero(self.action == _ROLL))
            self._after_twos(np.flatnonzero(self.action == REMOVE))
            self._after_fives(np.flatnonzero(self.action == ADD))
            rows = np.flatnonzero(self.action < _ROLL)
            if len(rows):
                chooser = self.to_act[rows].argmax(1)
                self.to_act[rows, chooser] = False
                self._apply_choice(rows, ask(self, rows, chooser))
        return self.winner

    def _throw(self, rows: np.ndarray) -> None:
        fighting = self.fighting[rows]
        kings = self.rank[rows] == RANK_COUNT - 1
        sides = np.where(kings, 6, 5)  # any other six is rolled again
        dice = self.random.random(fighting.shape) * sides[:, None]
        if self._dice_down is not None:
            dice = np.where(np.isnan(self._dice_down), dice, self._dice_down - 1 + dice % 1)
            self._dice_down = None
        faces = np.where(fighting, np.floor(dice).astype(int) + 1, 0)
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
        kings_crown = kings & ~passes
        rolled = np.where(fighting, dice, 0)[kings_crown]
        highest = rolled == rolled.max(1, keepdims=True)
        self._begin(rows[kings_crown], CROWN, highest)

    def _after_twos(self, rows: np.ndarray) -> None:
        self.to_act[rows] &= self.fighting[rows]
        all_have_acted = ~self.to_act[rows].any(1)
        nobody_to_remove = self.fighting[rows].sum(1) < 2
        rows = rows[all_have_acted | nobody_to_remove]
        rows = self._end_if_one_left(rows)
        self.fighting[rows] &= self.faces[rows] != 3
        rows = self._end_if_one_left(rows)
        self._begin(rows, ADD, self.fighting[rows] & (self.faces[rows] == 5))

    def _after_fives(self, rows: np.ndarray) -> None:
        all_have_acted = ~self.to_act[rows].any(1)
        nobody_to_add = self.fighting[rows].all(1)
        rows = rows[all_have_acted | nobody_to_add]
        size = self.fighting[rows].sum(1)
        self.action[rows] = _ROLL
        self._pass_on(rows[size == 0])
        self._last_standing(rows[size == 1])

    def _apply_choice(self, rows: np.ndarray, target: np.ndarray) -> None:
        action = self.action[rows]
        self.fighting[rows, target] = action != REMOVE
        self.winner[rows] = target
        self.action[rows[action == CROWN]] = _OVER

    def _begin(self, rows: np.ndarray, action: int, actors: np.ndarray) -> None:
        self.action[rows] = action
        self.to_act[rows] = actors

    def _end_if_one_left(self, rows: np.ndarray) -> np.ndarray:
        """End the wars with one seat left, if the house rule says so, and return the others."""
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
