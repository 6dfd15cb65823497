"""Training has its own fast copy of the game, which must agree with the real one."""

import numpy as np

from games.bots import network
from games.bots.simulation.players import sample_policy
from games.bots.training.__main__ import train
from games.bots.training.learning import NetworkTrainer, new_network


def test_a_network_learns_to_prefer_the_option_that_gains():
    random = np.random.default_rng(1)
    trainer = NetworkTrainer(new_network(1, 2, 16, random))
    features = network.Features(random.normal(size=(600, 1)), random.normal(size=(600, 3, 2)))
    best = (features.options[:, :, 0] * np.sign(features.shared)).argmax(1)
    for _ in range(25):
        samples = sample_policy(trainer.network, features, np.ones((600, 3), bool), random)
        trainer.update_policy(
            [(samples, (samples.chosen == best) - 0.5)], rate=0.01, entropy_bonus=0.01
        )
    assert (trainer.network.scores(features).argmax(1) == best).mean() > 0.8


def test_training_writes_weights_of_the_shape_that_the_bot_uses(tmp_path, monkeypatch):
    monkeypatch.setattr("games.bots.training.__main__.CARDS_A_ROUND", 5000)
    train(rounds=3, seed=1, path=tmp_path / "weights.npz")
    for name in "cards", "wars":
        new, shipped = (
            network.load(p, name, float) for p in (tmp_path / "weights.npz", network.WEIGHTS)
        )
        assert [part.shape for part in new] == [part.shape for part in shipped]
        assert all(np.isfinite(part).all() for part in new)
