"""What the strong bot looks at when it crowns, removes or adds a seat."""

from typing import NamedTuple

import numpy as np

from games.rules.moves import Action

from .card_features import RANK_COUNT
from .network import Features
from .standing import TeamStanding, columns, layers, pick

CROWN, REMOVE, ADD = range(3)
ACTIONS = {Action.CROWN: CROWN, Action.REMOVE: REMOVE, Action.ADD: ADD}


class Choice(NamedTuple):
    """A seat's choice in a war. Columns are the cards on the table, in play order."""

    standing: TeamStanding
    action: np.ndarray
    chooser: np.ndarray  # a column
    rank: np.ndarray  # of the war
    suits: np.ndarray
    ranks: np.ndarray
    ours: np.ndarray  # played by the chooser or a partner
    fighting: np.ndarray
    faces: np.ndarray  # 0 for a seat that is not in the throw
    to_act: np.ndarray  # the twos or fives that come after the chooser

    @property
    def legal(self) -> np.ndarray:
        """Which columns may be chosen: those outside the war to add, and else those in it."""
        return self.fighting != (self.action == ADD)[:, None]


def next_war(ranks: np.ndarray, rank: np.ndarray) -> np.ndarray:
    """The rank that each war would pass on to."""
    paired = (ranks[:, :, None] == ranks[:, None, :]).sum(2) > 1
    steps_down = np.where(paired, (rank[:, None] - 1 - ranks) % RANK_COUNT, RANK_COUNT)
    return pick(ranks, steps_down.argmin(1))


def war_features(choice: Choice) -> Features:
    """The network's inputs for a choice, with each card on the table as an option."""
    standing = choice.standing
    ours = choice.ours
    fighting = choice.fighting
    mine = choice.suits == standing.suit[:, None]
    worth = pick(standing.worth, choice.suits)
    removing = (choice.action == REMOVE)[:, None]
    leaving = fighting & removing & (choice.faces == 3)
    adding = fighting & np.where(removing, choice.faces == 5, choice.to_act)
    twos = fighting & removing & choice.to_act
    staying = fighting & ~leaving
    following = next_war(choice.ranks, choice.rank)

    def describe(group: np.ndarray) -> list[np.ndarray]:
        size = group.sum(1)
        shares = [(group * part).sum(1) / np.maximum(size, 1) for part in (mine, ours, worth)]
        return [size == 0, size == 1, np.minimum(size, 6) / 3, (group & mine).any(1), *shares]

    groups = staying, twos, adding, ~staying, choice.ranks == following[:, None]
    shared = columns(
        standing.features(),
        choice.action[:, None] == np.arange(3),
        following == choice.rank,
        fighting.sum(1) == 2,
        *(column for group in groups for column in describe(group)),
    )
    sign = np.where(removing, -1, 1)
    winner_leads = standing.table.lead == "winner"
    rivals_last = _rivals_last(ours) if winner_leads else np.zeros(ours.shape, int)
    options = layers(
        mine,
        mine * sign,
        worth,
        worth * sign * ~leaving,
        np.clip(pick(standing.gaps, choice.suits), -4, 4) / 3,
        ours,
        ours * sign,
        np.arange(ours.shape[1]) == choice.chooser[:, None],
        leaving,
        adding,
        twos,
        rivals_last / ours.shape[1],
        rivals_last == 0,
        rivals_last == 1,
        np.roll(ours, 2, 1),
    )
    return Features(shared, options)


def _rivals_last(ours: np.ndarray) -> np.ndarray:
    """If each seat led the next trick, how many rivals would play after the last of us."""
    seats = ours.shape[1]
    places = np.arange(2 * seats)
    latest = np.maximum.accumulate(np.tile(ours, 2) * places, 1)
    return (places - latest)[:, seats - 1 : -1]
