"""A small neural network that gives each option of a decision a score."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

WEIGHTS = Path(__file__).with_name("weights.npz")


class Features(NamedTuple):
    """Many decisions at once: what holds for each, and what holds for each of its options."""

    shared: np.ndarray  # decision, feature
    options: np.ndarray  # decision, option, feature


class Network(NamedTuple):
    """Two hidden layers of rectified units. Every option goes through the same weights."""

    shared: np.ndarray
    options: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    score: np.ndarray

    def hidden(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        """Both layers, with a row for each option of each decision."""
        decisions, options, width = features.options.shape
        first = features.options.reshape(decisions * options, width) @ self.options
        by_decision = first.reshape(decisions, options, len(self.first_bias))
        by_decision += (features.shared @ self.shared + self.first_bias)[:, None]
        second = np.maximum(first, 0, out=first) @ self.second
        second += self.second_bias
        return first, np.maximum(second, 0, out=second)

    def scores(self, features: Features) -> np.ndarray:
        return (self.hidden(features)[1] @ self.score).reshape(features.options.shape[:2])


def load(path: Path, name: str, dtype: type) -> Network:
    with np.load(path) as file:
        return Network(*(file[f"{name}.{part}"].astype(dtype) for part in Network._fields))


def save(path: Path, networks: dict[str, Network]) -> None:
    arrays = {
        f"{name}.{part}": weights
        for name, network in networks.items()
        for part, weights in network._asdict().items()
    }
    np.savez_compressed(path, allow_pickle=False, **arrays)
