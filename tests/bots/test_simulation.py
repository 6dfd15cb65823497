"""The numpy copy of the rules plays as the real ones do."""

from itertools import product
from random import Random

import numpy as np
import pytest

from games.bots import easy, network, strong
from games.bots.card_features import RANK_COUNT, card_features
from games.bots.simulation.batch import GameBatch
from games.bots.simulation.players import LEARNER, RANDOM, easy_card, easy_seat
from games.bots.simulation.wars import WarBatch
from games.bots.war_features import ADD, CROWN, REMOVE
from games.rules.cards import KING, Card
from games.rules.engine import is_king_war, waiting
from games.rules.moves import Action
from games.rules.state import GameState
from games.rules.table import RULES_OF_PLAY, Table
from games.rules.view import view_of
from tests.rules.positions import SIZES, Position, trick

from .test_choices import decisions_at

EVERY_MIX = list(product(*((rule.usual, rule.other) for rule in RULES_OF_PLAY.values())))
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
        decision, *others = waiting(self.position.state)
        assert not others, "games/bots/simulation/wars.py asks for a choice where the rules roll."
        assert (chooser[0], ACTIONS[wars.action[0]]) == (decision.seat, decision.action)
        assert tuple(np.flatnonzero(wars.fighting[0])) == self.position.state.war.seats
        target = self.dice.choice(decision.options)
        self.position = self.position.choose(target)
        return np.array([target])


@pytest.mark.parametrize("values", EVERY_MIX, ids=str)
def test_its_wars_go_as_the_rules_say_under_every_mix_of_house_rules(values):
    house_rules = dict(zip(RULES_OF_PLAY, values, strict=True))
    random = Random(1)
    for _ in range(100):
        ranks = [random.randint(9, KING) for _ in range(random.choice([3, 4, 8]))]
        cards = " ".join(str(Card(rank, "S")) for rank in ranks)
        mirror = Mirror(trick(cards, **house_rules), random)
        winner = WarBatch(mirror.position.state.table, np.array([ranks]) - 2, mirror).fight(
            mirror.ask
        )
        assert mirror.position.now == f"trick to {winner[0]}"


def play_batch(table):
    games = GameBatch(table, np.full((200, 4), RANDOM), np.random.default_rng(1))
    cards, wars = (network.load(network.WEIGHTS, name, np.float32) for name in ("cards", "wars"))
    for _trick in range(4):
        games.play_cards(cards)
        scores, lead, _choices = games.fight(wars, 1)
        games.next_trick(scores[:, 0], lead[:, 0])
    return games.scores


@pytest.mark.parametrize("name", RULES_OF_PLAY)
def test_every_house_rule_changes_how_it_plays(name):
    """Or the chances and the reviews would be those of a game without that rule."""
    with_the_rule = Table(**{name: RULES_OF_PLAY[name].other})
    is_heeded = (play_batch(with_the_rule) != play_batch(Table())).any()
    assert is_heeded, f"Teach games/bots/simulation the house rule `{name}`."
