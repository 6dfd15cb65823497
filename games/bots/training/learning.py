"""Gradient descent on a network: Adam, with the two losses that training needs."""

import numpy as np

from ..network import Features, Network
from .players import Tried, chances_of

STEPS = 12  # for each batch of games
CLIP = 0.2


def new_network(shared: int, options: int, width: int, random: np.random.Generator) -> Network:
    def weights(spread: float, *shape: int) -> np.ndarray:
        return random.normal(0, spread, shape).astype(np.float32)

    return Network(
        shared=weights(0.5 / np.sqrt(shared), shared, width),
        options=weights(1 / np.sqrt(options), options, width),
        first_bias=weights(0, width),
        second=weights(np.sqrt(2 / width), width, width // 2),
        second_bias=weights(0, width // 2),
        score=weights(0.01, width // 2),
    )


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2


class Pupil:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.steps = 0
        self.slope = [np.zeros_like(weights) for weights in network]
        self.mean = [np.zeros_like(weights) for weights in network]
        self.square = [np.zeros_like(weights) for weights in network]

    def fit(self, lessons: list[tuple[Features, np.ndarray]], rate: float, *, odds: bool) -> None:
        """Move the first option's score towards each target: a chance if `odds`, else a number."""
        total = sum(len(target) for _, target in lessons) / STEPS
        for step in range(STEPS):
            for whole, target in lessons:
                features = Features(whole.shared[step::STEPS], whole.options[step::STEPS, :1])
                hidden = self.network.hidden(features)
                guess = hidden[1] @ self.network.score
                error = target[step::STEPS] - (sigmoid(guess) if odds else guess)
                self._add_slope(features, hidden, error / total)
            self._step(rate)

    def improve(self, lessons: list[tuple[Tried, np.ndarray]], rate: float, daring: float) -> None:
        """Proximal policy optimisation. `daring` rewards keeping several options open."""
        gains = np.concatenate([gain for _, gain in lessons])
        total = len(gains) / STEPS
        spread = gains.std()
        for step in range(STEPS):
            part = slice(step, None, STEPS)
            for tried, whole_gain in lessons:
                features = Features(*(np.ascontiguousarray(x[part]) for x in tried.features))
                legal = tried.legal[part]
                gain = whole_gain[part] / spread
                hidden = self.network.hidden(features)
                chances = chances_of((hidden[1] @ self.network.score).reshape(legal.shape), legal)
                chosen = np.arange(legal.shape[1]) == tried.chosen[part, None]
                ratio = chances[chosen] / tried.chances[part][chosen]
                push = gain * ratio * (np.sign(gain) * (ratio - 1) < CLIP)
                surprise = -np.log(chances + 1e-12)
                surprise -= (chances * surprise).sum(1, keepdims=True)
                pull = push[:, None] * (chosen - chances) + daring * chances * surprise
                self._add_slope(features, hidden, pull.ravel() / total)
            self._step(rate)

    def _add_slope(
        self, features: Features, hidden: tuple[np.ndarray, np.ndarray], pull: np.ndarray
    ) -> None:
        """`pull` is how much the aim gains as each option's score rises."""
        first, second = hidden
        network = self.network
        # Products of tiny numbers are very slow on most processors, and change nothing.
        pull = np.where(abs(pull) > 1e-12, pull, 0).astype(np.float32)
        at_second = pull[:, None] * network.score * (second > 0)
        at_first = at_second @ network.second.T
        at_first *= first > 0
        decisions, options, width = features.options.shape
        by_decision = at_first.reshape(decisions, options, first.shape[1]).sum(1)
        slope = Network(
            shared=features.shared.T @ by_decision,
            options=features.options.reshape(-1, width).T @ at_first,
            first_bias=by_decision.sum(0),
            second=first.T @ at_second,
            second_bias=at_second.sum(0),
            score=pull @ second,
        )
        for total, part in zip(self.slope, slope, strict=True):
            total += part

    def _step(self, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        parts = zip(self.network, self.slope, self.mean, self.square, strict=True)
        for weights, slope, mean, square in parts:
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-8)
            slope.fill(0)
