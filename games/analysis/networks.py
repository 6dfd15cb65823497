"""The networks that playouts need: the strong bot's two, and the critic."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots import network, strong
from games.bots.simulation.players import EASY, LEARNER
from games.rules.table import Table

CRITIC = Path(__file__).with_name("critic.npz")
# The simulation samples its options. Scaling the scores makes it take the best, as the bot does.
_SHARPNESS = 1000


@cache
def policy(name: str) -> network.Network:
    weights = network.load(network.WEIGHTS, name, np.float32)
    return weights._replace(score=weights.score * _SHARPNESS)


@cache
def critic() -> network.Network:
    return network.load(CRITIC, "critic", np.float32)


def strong_teams(table: Table, games: int) -> np.ndarray:
    """The `kinds` of a batch in which every team plays as the strong bot would."""
    return np.full((games, len(table.suits)), EASY if strong.is_long_duel(table) else LEARNER)
