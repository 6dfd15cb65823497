"""Train the critic on games between players who err: `python -m games.analysis.train`."""

import argparse
from collections import deque
from pathlib import Path

import numpy as np

from games.bots.network import Features, Network, save
from games.bots.simulation.critic import critic_features, share_of_win, sigmoid
from games.bots.training.learning import NetworkTrainer, new_network
from games.bots.training.trainer import ENDINGS, SHAPES, draw_table
from games.rules.table import tables_for

from .networks import CRITIC, policy
from .people import ErringBatch, unknown_kinds

CARDS_A_ROUND = 48_000
WIDTH = 128
RATE = 0.002
# How much of a target comes from how the game went on, and not from the next estimate alone.
LOOK_AHEAD = 0.5
# Each round learns from this many recent rounds, so that no one kind of table dominates.
ROUNDS_KEPT = 8
# Every other round is at one of these. The rest are drawn as the bots' are, so mostly at eight.
USUAL_SIZES = (3, 4, 6, 12)

Lesson = tuple[Features, np.ndarray]


def train(rounds: int, seed: int, path: Path) -> None:
    random = np.random.default_rng(seed)
    shared, options, _width = SHAPES["critic"]
    trainer = NetworkTrainer(new_network(shared, options, WIDTH, random))
    kept: deque[Lesson] = deque(maxlen=ROUNDS_KEPT)
    for done in range(rounds):
        usual = tables_for(USUAL_SIZES[done // 2 % len(USUAL_SIZES)])[0]
        table = usual if done % 2 else draw_table(random)
        count = CARDS_A_ROUND // max(96, len(table.pack()) * max(12, table.tricks) // 12)
        games = ErringBatch(table, unknown_kinds(count, len(table.suits)), random)
        kept.append(_play(games, trainer.network))
        trainer.fit_values(list(kept), RATE * (1 - done / rounds), logistic=True)
    save(path, {"critic": trainer.network})


def _play(games: ErringBatch, critic: Network) -> Lesson:
    """Play a batch out, and give each team's position before each trick with its chance."""
    game, suit = np.indices(games.kinds.shape).reshape(2, -1)
    features = critic_features(games, game, suit, games.scores[game, None], games.lead[game, None])
    positions = []
    values_after = []
    while games.tricks_left:
        positions.append(features)
        games.play_cards(policy("cards"))
        scores, lead, _choices = games.fight(policy("wars"), ENDINGS)
        games.next_trick(scores[:, 0], lead[:, 0])
        if games.tricks_left:
            features = critic_features(games, game, suit, scores[game], lead[game])
            values_after.append(_as_shares(sigmoid(critic.scores(features)), len(games.games)))
        else:
            values_after.append(share_of_win(scores[game], suit))
    targets = [values_after[-1].mean(1)]
    for values in reversed(values_after[:-1]):
        # The game went on from the first ending.
        targets.insert(0, values.mean(1) + LOOK_AHEAD * (targets[0] - values[:, 0]))
    shared = np.concatenate([position.shared for position in positions])
    options = np.concatenate([position.options[:, :1] for position in positions])
    order = games.random.permutation(len(shared))
    return Features(shared[order], options[order]), np.concatenate(targets)[order].clip(0, 1)


def _as_shares(values: np.ndarray, games: int) -> np.ndarray:
    """Scale each game's values so that its suits' add up to 1."""
    by_game = values.reshape(games, -1, values.shape[1])
    return (by_game / by_game.sum(1, keepdims=True)).reshape(values.shape)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=CRITIC)
    arguments = parser.parse_args()
    train(arguments.rounds, arguments.seed, arguments.out)
