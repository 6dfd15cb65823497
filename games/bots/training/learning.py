"""Gradient descent on a network: Adam, with the two losses that training needs."""

import numpy as np

from ..network import Features, Network
from ..simulation.critic import sigmoid
from ..simulation.players import Samples, masked_softmax

STEPS = 12  # for each batch of games
CLIP = 0.2  # PPO stops pushing a chance once it has changed by this share


def new_network(shared: int, options: int, width: int, random: np.random.Generator) -> Network:
    """A network with random weights, for so many shared features and features of an option."""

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


class NetworkTrainer:
    """Trains one network in place, and keeps Adam's running averages for it.

    Gradients are those of the objective, which is the loss negated, so each step adds them.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.steps = 0
        self.gradient = [np.zeros_like(weights) for weights in network]
        self.first_moment = [np.zeros_like(weights) for weights in network]
        self.second_moment = [np.zeros_like(weights) for weights in network]

    def fit_values(
        self, batches: list[tuple[Features, np.ndarray]], rate: float, *, logistic: bool
    ) -> None:
        """Regress the first option's score on the targets, which are chances if `logistic`."""
        minibatch_size = sum(len(targets) for _, targets in batches) / STEPS
        for step in range(STEPS):
            rows = slice(step, None, STEPS)
            for batch, targets in batches:
                features = Features(batch.shared[rows], batch.options[rows, :1])
                hidden = self.network.hidden(features)
                scores = hidden[1] @ self.network.score
                predictions = sigmoid(scores) if logistic else scores
                errors = targets[rows] - predictions
                self._backpropagate(features, hidden, errors / minibatch_size)
            self._adam_step(rate)

    def update_policy(
        self, batches: list[tuple[Samples, np.ndarray]], rate: float, entropy_bonus: float
    ) -> None:
        """Improve the policy by proximal policy optimisation, from samples and their advantages.

        The entropy bonus rewards keeping several options open.
        """
        all_advantages = np.concatenate([advantages for _, advantages in batches])
        minibatch_size = len(all_advantages) / STEPS
        deviation = all_advantages.std()
        for step in range(STEPS):
            rows = slice(step, None, STEPS)
            for samples, advantages in batches:
                features = Features(
                    shared=np.ascontiguousarray(samples.features.shared[rows]),
                    options=np.ascontiguousarray(samples.features.options[rows]),
                )
                legal = samples.legal[rows]
                hidden = self.network.hidden(features)
                scores = (hidden[1] @ self.network.score).reshape(legal.shape)
                chances = masked_softmax(scores, legal)
                chosen = np.arange(legal.shape[1]) == samples.chosen[rows, None]
                gradient = _clipped_policy_gradient(
                    chances, samples.chances[rows], chosen, advantages[rows] / deviation
                )
                gradient = gradient + _entropy_gradient(chances, entropy_bonus)
                self._backpropagate(features, hidden, gradient.ravel() / minibatch_size)
            self._adam_step(rate)

    def _backpropagate(
        self, features: Features, hidden: tuple[np.ndarray, np.ndarray], at_score: np.ndarray
    ) -> None:
        """Add to the gradient of the weights, given the gradient at each option's score."""
        first, second = hidden
        network = self.network
        # Products of tiny numbers are very slow on most processors, and change nothing.
        at_score = np.where(abs(at_score) > 1e-12, at_score, 0).astype(np.float32)
        at_second = at_score[:, None] * network.score * (second > 0)
        at_first = at_second @ network.second.T
        at_first *= first > 0
        decisions, options, width = features.options.shape
        by_decision = at_first.reshape(decisions, options, first.shape[1]).sum(1)
        gradient = Network(
            shared=features.shared.T @ by_decision,
            options=features.options.reshape(-1, width).T @ at_first,
            first_bias=by_decision.sum(0),
            second=first.T @ at_second,
            second_bias=at_second.sum(0),
            score=at_score @ second,
        )
        for total, part in zip(self.gradient, gradient, strict=True):
            total += part

    def _adam_step(self, rate: float) -> None:
        """Move the weights along the gradient that has been gathered, and clear it."""
        self.steps += 1
        bias_correction = (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        rate *= bias_correction
        parts = zip(self.network, self.gradient, self.first_moment, self.second_moment, strict=True)
        for weights, gradient, first_moment, second_moment in parts:
            first_moment += 0.1 * (gradient - first_moment)
            second_moment += 0.001 * (gradient**2 - second_moment)
            weights += rate * first_moment / (np.sqrt(second_moment) + 1e-8)
            gradient.fill(0)


def _clipped_policy_gradient(
    chances: np.ndarray, old_chances: np.ndarray, chosen: np.ndarray, advantages: np.ndarray
) -> np.ndarray:
    """The gradient of PPO's clipped objective at each option's score."""
    ratio = chances[chosen] / old_chances[chosen]
    unclipped = np.sign(advantages) * (ratio - 1) < CLIP
    weight = np.where(unclipped, advantages * ratio, 0)
    return weight[:, None] * (chosen - chances)


def _entropy_gradient(chances: np.ndarray, bonus: float) -> np.ndarray:
    """The gradient of the entropy bonus at each option's score."""
    surprisal = -np.log(chances + 1e-12)
    entropy = (chances * surprisal).sum(1, keepdims=True)
    return bonus * chances * (surprisal - entropy)
