"""Training has its own fast copy of the game, which must agree with the real one."""

from itertools import product
from random import Random

import numpy as np
import pytest

from games.bots import easy, network, strong
from games.bots.card_features import RANK_COUNT, card_features
from games.bots.training.__main__ import train
from games.bots.training.games import GameBatch
from games.bots.training.learning import NetworkTrainer, new_network
from games.bots.training.players import LEARNER, easy_card, easy_seat, sample_policy
from games.bots.training.wars import WarBatch
from games.bots.war_features import ADD, CROWN, REMOVE
from games.rules.cards import KING, Card
from games.rules.engine import is_king_war, waiting
from games.rules.moves import Action
from games.rules.state import GameState
from games.rules.table import Table
from games.rules.view import view_of
from tests.rules.positions import SIZES, Position, trick

from .test_choices import decisions_at

ACTIONS = {CROWN: Action.CROWN, REMOVE: Action.REMOVE, ADD: Action.ADD}


@pytest.mark.parametrize("size", ["4", "8", "9", "32"])
def test_the_easy_teams_of_training_choose_as_the_easy_bot_does(size):
    for asked in decisions_at(SIZES[size]):
        view = view_of(*asked)
        if view.decision.action is Action.PLAY:
            assert view.hand[easy_card(strong.turn_of(view))[0]] == easy.choose(view)
        elif not view.teams:
            assert view.plays[easy_seat(strong.choice_of(view))[0]].seat == easy.choose(view)


def test_the_learner_sees_in_training_what_the_bot_sees_in_a_real_game():
    table = Table()
    games = GameBatch(table, np.full((1, 4), LEARNER), np.random.default_rng(1))

    def card(number):
        return Card(int(number % RANK_COUNT) + 2, table.suits[number // RANK_COUNT])

    teams = tuple(table.suits[team] for team in games.teams[0])
    hands = tuple(tuple(map(card, hand)) for hand in games.hands[0])
    position = Position(GameState(table, 7, teams, hands, lead=0))
    experience = games.play_cards(network.load(network.WEIGHTS, "cards", np.float32))
    for seat, played in zip(range(8), experience, strict=True):
        real = card_features(strong.turn_of(view_of(position.state, seat)))
        for in_training, in_game in zip(played.samples.features, real, strict=True):
            np.testing.assert_allclose(in_training, in_game, atol=1e-6)
        position = position.play(str(card(games.cards[0, seat])))


class Mirror:
    """Loads the dice of a fast war and makes its choices, and does the same in a real one."""

    def __init__(self, position, random):
        self.position = position
        self.dice = random

    def random(self, shape):
        fractions = np.zeros(shape)
        if shape[0]:
            kings = is_king_war(self.position.state)
            sides = 6 if kings else 5
            seats = self.position.state.war.seats
            faces = [self.dice.randint(1, sides) for _ in seats]
            fractions[0, seats] = [
                (face - 0.1 - seat / 99) / sides for face, seat in zip(faces, seats, strict=True)
            ]
            self.position = self.position.throw(" ".join(map(str, faces)))
            if kings and len(set(faces)) > 1 and (tied := faces.count(max(faces))) > 1:
                self.position = self.position.throw("6" + " 1" * (tied - 1))
        return fractions

    def ask(self, wars, rows, chooser):
        (decision,) = waiting(self.position.state)
        assert (chooser[0], ACTIONS[wars.action[0]]) == (decision.seat, decision.action)
        assert tuple(np.flatnonzero(wars.fighting[0])) == self.position.state.war.seats
        target = self.dice.choice(decision.options)
        self.position = self.position.choose(target)
        return np.array([target])


@pytest.mark.parametrize(
    ("all_fours", "war_ends"), list(product(("stay", "pass"), ("after_throw", "at_once")))
)
def test_the_wars_of_training_go_as_the_rules_say(all_fours, war_ends):
    random = Random(1)
    for _ in range(200):
        ranks = [random.randint(9, KING) for _ in range(random.choice([3, 4, 8]))]
        cards = " ".join(str(Card(rank, "S")) for rank in ranks)
        mirror = Mirror(trick(cards, all_fours=all_fours, war_ends=war_ends), random)
        winner = WarBatch(mirror.position.state.table, np.array([ranks]) - 2, mirror).fight(
            mirror.ask
        )
        assert mirror.position.now == f"trick to {winner[0]}"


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
