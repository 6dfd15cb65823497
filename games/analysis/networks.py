"""The networks that playouts need: the strong bot's two, and the critic."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots import network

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
