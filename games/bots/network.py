"""A small neural network that gives each option of a decision a score."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

WEIGHTS = Path(__file__).with_name("weights.npz")


class Features(NamedTuple):
    """A network's inputs for many decisions: those of each decision, and of each option."""

    shared: np.ndarray  # decision, feature
    options: np.ndarray  # decision, option, feature


class Network(NamedTuple):
    """The weights of two hidden layers of rectified units, which all options share."""

    shared: np.ndarray
    options: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    score: np.ndarray

    def hidden(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        """The activations of both layers, with a row for each option of each decision."""
        decisions, options, width = features.options.shape
        first = features.options.reshape(decisions * options, width) @ self.options
        by_decision = first.reshape(decisions, options, len(self.first_bias))
        by_decision += (features.shared @ self.shared + self.first_bias)[:, None]
        np.maximum(first, 0, out=first)
        second = first @ self.second
        second += self.second_bias
        np.maximum(second, 0, out=second)
        return first, second

    def scores(self, features: Features) -> np.ndarray:
        """The score of each option, with a row for each decision."""
        _, second = self.hidden(features)
        return (second @ self.score).reshape(features.options.shape[:2])


def load(path: Path, name: str, dtype: type) -> Network:
    """Read the network of this name from a file of weights."""
    with np.load(path) as file:
        return Network(*(file[f"{name}.{part}"].astype(dtype) for part in Network._fields))


def save(path: Path, networks: dict[str, Network]) -> None:
    arrays = {
        f"{name}.{part}": weights
        for name, network in networks.items()
        for part, weights in network._asdict().items()
    }
    np.savez_compressed(path, allow_pickle=False, **arrays)
