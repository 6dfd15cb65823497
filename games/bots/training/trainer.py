"""One round of training: play a batch of games, and learn from what each decision gained."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from games.rules.table import MAX_DECKS, MAX_SEATS, RULES_OF_PLAY, Table, tables_for

from ..network import Features, Network
from ..simulation.batch import Experience, GameBatch
from ..simulation.critic import critic_features, share_of_win, sigmoid
from ..simulation.players import EASY, LEARNER, RANDOM, Samples
from .learning import NetworkTrainer, new_network

ENDINGS = 4  # how often each trick's wars are fought, to average out the dice
GAE_LAMBDA = 0.6  # how much of a trick's advantage is credited to the trick before it

# The inputs of each network (shared, per option) and the width of its first layer.
SHAPES = {
    "cards": (99, 40, 80),
    "wars": (58, 15, 48),
    "critic": (48, 59, 64),
    "cards baseline": (99, 40, 48),
    "wars baseline": (58, 15, 48),
}

_PolicyBatch = tuple[Samples, np.ndarray]  # with the advantage of each sample
_ValueBatch = tuple[Features, np.ndarray]  # with the target of each row


def draw_table(random: np.random.Generator) -> Table:
    """Draw a table to train at: mostly the ideal one, and otherwise small ones most often."""
    if random.random() < 0.65:
        return Table()
    any_size = int(random.integers(2, MAX_SEATS + 1))
    players = random.choice([2, 2, 3, 4, 4, 6, 8, 9, 12, any_size, any_size, any_size])
    tables = tables_for(int(players)) or [Table()]
    table = tables[0]
    if random.random() < 0.4:
        table = tables[random.integers(len(tables))]
    if random.random() < 0.4:
        fewest = (table.team_size + 1) // 2
        two_draws = random.integers(fewest, MAX_DECKS + 1, size=2)
        table = replace(table, decks=int(two_draws.min()))
    house: dict[str, Any] = {
        name: rule.other if random.random() < 0.3 else rule.usual
        for name, rule in RULES_OF_PLAY.items()
    }
    return replace(table, spare_kings=random.random() < 0.7, **house)


def draw_kinds(table: Table, count: int, random: np.random.Generator) -> np.ndarray:
    """Draw who plays each suit in each of `count` games.

    A learner meets easy teams, random teams, or a mix with itself in it.
    """
    mixed = random.choice([LEARNER, EASY, RANDOM], (count, len(table.suits)), p=[0.6, 0.3, 0.1])
    field = random.choice([LEARNER, EASY, RANDOM], (count, 1), p=[0.3, 0.4, 0.3])
    kinds = np.where(field == LEARNER, mixed, field)
    learners_suit = random.integers(len(table.suits), size=count)
    kinds[np.arange(count), learners_suit] = LEARNER
    return kinds


class _PlayedTrick(NamedTuple):
    """What the critic made of one trick, for each of the learner's teams."""

    features: Features  # before the trick
    value: np.ndarray  # the chance to win, before the trick
    value_change: np.ndarray  # on average over the trick's endings
    cards: list[Experience]


class BotTrainer:
    """Trains the bot's two networks, `cards` and `wars`, on the games that they play.

    The critic and the baselines serve only to tell a good decision from good luck.
    """

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.trainers = {
            name: NetworkTrainer(new_network(*shape, self.random)) for name, shape in SHAPES.items()
        }

    def network(self, name: str) -> Network:
        return self.trainers[name].network

    def train_on(self, games: GameBatch, rate: float, entropy_bonus: float) -> np.ndarray:
        """Play the games out and learn from them. Return each suit's share of each win."""
        game, suit = np.nonzero(games.kinds == LEARNER)
        row_of_team = np.zeros_like(games.kinds)
        row_of_team[game, suit] = np.arange(len(game))

        features = critic_features(
            games, game, suit, games.scores[game, None], games.lead[game, None]
        )
        values = self._chances_to_win(features)
        tricks = []
        war_batches = []
        while games.tricks_left:
            features_before = features
            value_before = values[:, 0]
            cards = games.play_cards(self.network("cards"))
            scores, lead, war_choices = games.fight(self.network("wars"), ENDINGS)
            games.next_trick(scores[:, 0], lead[:, 0])
            if games.tricks_left:
                features = critic_features(games, game, suit, scores[game], lead[game])
                values = self._chances_to_win(features)
            else:
                values = share_of_win(scores[game], suit)
            value_change = values.mean(1) - value_before
            tricks.append(_PlayedTrick(features_before, value_before, value_change, cards))
            if war_choices:
                chosen = _join_experience(war_choices)
                rows = row_of_team[chosen.game, chosen.suit]
                advantages = values - values.mean(1, keepdims=True)
                war_batches.append((chosen.samples, advantages[rows, chosen.ending]))

        critic_batches, card_batches = _estimate_advantages(tricks, row_of_team)
        self.trainers["critic"].fit_values(critic_batches, rate, logistic=True)
        self._update_policy("cards", card_batches, rate, entropy_bonus)
        self._update_policy("wars", [_join_batches(war_batches)], rate, entropy_bonus)
        leading = games.scores == games.scores.max(1, keepdims=True)
        return leading / leading.sum(1, keepdims=True)

    def _chances_to_win(self, features: Features) -> np.ndarray:
        return sigmoid(self.network("critic").scores(features))

    def _update_policy(
        self, name: str, batches: list[_PolicyBatch], rate: float, entropy_bonus: float
    ) -> None:
        """Train a policy on each advantage less its baseline, the usual one in that position."""
        baseline = self.trainers[f"{name} baseline"]
        baseline_batches = []
        policy_batches = []
        for samples, advantages in batches:
            position = _with_average_option(samples)
            # A change in the chance to win is small, and networks learn numbers near 1 best.
            scaled = 10 * advantages
            usual = baseline.network.scores(position)[:, 0]
            baseline_batches.append((position, scaled))
            policy_batches.append((samples, scaled - usual))
        baseline.fit_values(baseline_batches, rate, logistic=False)
        self.trainers[name].update_policy(policy_batches, rate, entropy_bonus)


def _estimate_advantages(
    tricks: list[_PlayedTrick], row_of_team: np.ndarray
) -> tuple[list[_ValueBatch], list[_PolicyBatch]]:
    """Work out the critic's targets and each card's advantage, from the last trick back."""
    critic_batches = []
    card_batches = []
    advantage = np.zeros(len(tricks[0].value))
    for trick in reversed(tricks):
        advantage = trick.value_change + GAE_LAMBDA * advantage
        target = np.clip(trick.value + advantage, 0, 1)
        critic_batches.append((trick.features, target))
        if trick.cards:
            played = _join_experience(trick.cards)
            rows = row_of_team[played.game, played.suit]
            card_batches.append((played.samples, advantage[rows]))
    return critic_batches, card_batches


def _with_average_option(samples: Samples) -> Features:
    """Each decision with only its average option, which says nothing of the one chosen."""
    average = samples.chances[:, None] @ samples.features.options
    return Features(samples.features.shared, average)


def _join_samples(parts: list[Samples]) -> Samples:
    features = Features(
        shared=np.concatenate([part.features.shared for part in parts]),
        options=np.concatenate([part.features.options for part in parts]),
    )
    return Samples(
        features=features,
        legal=np.concatenate([part.legal for part in parts]),
        chances=np.concatenate([part.chances for part in parts]),
        chosen=np.concatenate([part.chosen for part in parts]),
    )


def _join_experience(parts: list[Experience]) -> Experience:
    return Experience(
        samples=_join_samples([part.samples for part in parts]),
        game=np.concatenate([part.game for part in parts]),
        suit=np.concatenate([part.suit for part in parts]),
        ending=np.concatenate([part.ending for part in parts]),
    )


def _join_batches(batches: list[_PolicyBatch]) -> _PolicyBatch:
    samples, advantages = zip(*batches, strict=True)
    return _join_samples(list(samples)), np.concatenate(advantages)
