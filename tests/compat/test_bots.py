"""The training's earlier names give the same results as the present ones."""

import numpy as np
import pytest
from games.bots.training.school import SHAPES, School

from games.bots.network import Features
from games.bots.training.games import GameBatch, Games, Note
from games.bots.training.learning import NetworkTrainer, Pupil, new_network
from games.bots.training.players import LEARNER, try_out
from games.bots.training.trainer import BotTrainer
from games.rules.table import Table

KINDS = np.full((12, 4), LEARNER)


def test_a_school_teaches_as_a_bot_trainer_trains():
    old = School(seed=1)
    new = BotTrainer(seed=1)
    old_wins = old.teach(games=Games(Table(), KINDS, old.random), rate=0.01, daring=0.02)
    new_wins = new.train_on(GameBatch(Table(), KINDS, new.random), 0.01, 0.02)
    np.testing.assert_equal(old_wins, new_wins)
    assert list(SHAPES) == ["cards", "wars", "critic", "par of cards", "par of wars"]
    for old_name, new_name in zip(SHAPES, new.trainers, strict=True):
        np.testing.assert_equal(old.network(name=old_name), new.network(new_name))


def test_games_give_notes_of_what_was_tried():
    school = School(seed=1)
    games = Games(table=Table(), kinds=KINDS, random=school.random)
    card_notes = games.play_cards(network=school.network("cards"))
    _, _, war_notes = games.fight(network=school.network("wars"), endings=2)
    for note in card_notes[0], war_notes[0]:
        assert isinstance(note, Note)
        assert len(note.tried.chosen) == len(note.game)


@pytest.mark.parametrize("odds", [True, False])
def test_a_pupil_learns_as_a_network_trainer_does(odds):
    old = Pupil(network=new_network(1, 2, 8, np.random.default_rng(1)))
    new = NetworkTrainer(new_network(1, 2, 8, np.random.default_rng(1)))
    random = np.random.default_rng(2)
    features = Features(random.normal(size=(24, 1)), random.normal(size=(24, 3, 2)))
    tried = try_out(old.network, features, np.ones((24, 3), bool), random)
    targets = random.random(24)
    old.fit(lessons=[(features, targets)], rate=0.01, odds=odds)
    old.improve(lessons=[(tried, targets)], rate=0.01, daring=0.02)
    new.fit_values([(features, targets)], 0.01, logistic=odds)
    new.update_policy([(tried, targets)], 0.01, 0.02)
    np.testing.assert_equal(old.network, new.network)


def test_a_school_has_pupils_and_a_pupil_its_running_means():
    school = School(seed=1)
    assert list(school.pupils) == list(SHAPES)
    pupil = Pupil(school.network("cards"))
    assert pupil.slope is pupil.gradient
    assert pupil.mean is pupil.first_moment
    assert pupil.square is pupil.second_moment
