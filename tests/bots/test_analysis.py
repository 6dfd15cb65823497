"""The chances and the review, which need no database."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.analysis.chances import chances, chances_by_trick
from games.analysis.playouts import Playouts
from games.analysis.review import Decided, review
from games.analysis.worlds import imagined_worlds, open_worlds
from games.bots import easy, strong
from games.bots.card_features import card_number
from games.bots.match import play_on
from games.bots.simulation.wars import WarBatch
from games.deduction.reading import read_teams
from games.rules.chance import Chance
from games.rules.engine import waiting
from games.rules.moves import Action, SeatMove
from games.rules.record import write_record
from games.rules.referee import judge
from games.rules.table import Table, tables_for
from games.rules.view import view_of
from games.story.findings import Finding, Grade
from tests.rules.positions import TABLES, random_game, states_of, with_secrets_shuffled
from tests.support.bot_games import before_each_trick, played

SHORT = Table("SHDC", 2, 1)
UNEVEN = Table("SHD", 3, 2)


def first_state(reached, table=SHORT):
    games = (random_game(table, seed) for seed in range(300))
    return next(state for game in games for state in states_of(game) if reached(state))


def is_last_trick(state):
    return len(state.tricks) == state.table.tricks - 1


def as_in_a_playout(view):
    return (easy if view.war else strong).choose(view)


def by_the_real_rules(state, runs=500):
    bots = dict.fromkeys(state.table.suits, as_in_a_playout)
    ends = (list(play_on(state, bots, Chance(str(run), ())))[-1][1] for run in range(runs))
    wins = Counter(end.winner for end in ends)
    return {suit: wins[suit] / runs for suit in state.table.suits}


@pytest.mark.parametrize("name", TABLES)
def test_every_table_has_chances_that_add_up_and_are_none_for_a_suit_that_cannot_catch_up(name):
    states = list(states_of(random_game(TABLES[name], 1)))
    for state in (states[0], *Random(1).sample(states, 2), states[-2], states[-1]):
        found = chances(state)
        assert (list(found), round(sum(found.values()), 9)) == (list(state.table.suits), 1)
        within_reach = max(state.scores.values()) - (state.table.tricks - len(state.tricks))
        assert all(found[suit] == 0 for suit in found if state.scores[suit] < within_reach)
    assert found[state.winner] == 1


POSITIONS = {
    "a throw half rolled": lambda s: s.war and s.war.action is Action.ROLL and s.war.throw,
    "a two to act": lambda s: s.war and s.war.action is Action.REMOVE,
    "a five to act": lambda s: s.war and s.war.action is Action.ADD,
    "a crown": lambda s: s.war and s.war.action is Action.CROWN,
    "mid-trick": lambda s: len(s.plays) == 2 and not s.war,
}


@pytest.mark.parametrize("table", [SHORT, UNEVEN], ids=["even", "uneven"])
@pytest.mark.parametrize("name", POSITIONS)
def test_a_close_games_last_trick_comes_out_as_by_the_real_rules(name, table):
    def reached(state):
        return POSITIONS[name](state) and is_last_trick(state) and len(state.leading_suits) > 1

    state = first_state(reached, table)
    assert chances(state) == pytest.approx(by_the_real_rules(state, 200), abs=0.1)


def test_only_those_in_a_second_throw_of_kings_can_crown():
    def is_second_throw(state):
        war = state.war
        return war and war.rank == 13 and not war.throw and 1 < len(war.actors) < len(war.seats)

    state = first_state(is_second_throw, Table("SHDC", 4, 4))
    view = view_of(state, None)
    ranks = np.tile([play.card.rank - 2 for play in view.plays], (200, 1))
    seats = [play.seat for play in view.plays]
    wars = WarBatch(state.table, ranks, np.random.default_rng(1))
    wars.resume(state.war, seats)
    crowners = wars.fight(lambda _wars, _rows, chooser: chooser)
    assert {seats[column] for column in crowners} == set(state.war.actors)


def test_the_cards_on_the_table_are_played_again_as_they_were():
    state = first_state(lambda state: len(state.plays) == 5 and state.tricks, UNEVEN)
    batch = Playouts(view_of(state, None), open_worlds(state, 20), np.random.default_rng(1))
    batch.play_trick(1)
    down = [card_number(play.card, UNEVEN.suits) for play in state.plays]
    assert batch.cards[:, :5].tolist() == [down] * 20


def test_a_game_has_chances_before_each_trick_and_after_the_last():
    by_trick = chances_by_trick(states_of(random_game(SHORT, 1)))
    assert len(by_trick) == SHORT.tricks + 1
    assert all(0.05 < chance < 0.6 for chance in by_trick[0].values())


def test_the_referee_gives_the_same_chances_for_the_same_file():
    game = random_game(Table(), 1)
    file = json.dumps(write_record(replace(game, moves=game.moves[:60]))).encode()
    answer = judge(file, chances=chances)
    assert answer == judge(file, chances=chances) == judge(file) | {"chances": answer["chances"]}


def test_an_imagined_world_keeps_what_the_seat_knows_and_shuffles_the_rest():
    state = first_state(lambda state: len(state.plays) == 3 and state.tricks, UNEVEN)
    view = view_of(state, 0)
    worlds = imagined_worlds(view, 50, np.random.default_rng(1))
    real = open_worlds(state, 50)
    assert (np.sort(worlds.hands[0]) == np.sort(real.hands[0])).all()
    assert [hand.shape for hand in worlds.hands] == [hand.shape for hand in real.hands]
    assert (np.sort(np.hstack(worlds.hands)) == np.sort(np.hstack(real.hands))).all()
    known = [0, *view.partners]
    assert (worlds.teams[:, known] == real.teams[:, known]).all()
    assert len({tuple(teams) for teams in worlds.teams}) > 3


def test_imagined_worlds_have_the_teams_as_often_as_the_reader_expects():
    state = first_state(lambda state: len(state.tricks) == 4, Table())
    view = view_of(state, 0)
    teams = imagined_worlds(view, 2000, np.random.default_rng(1)).teams
    expected = np.array([list(of_seat.values()) for of_seat in read_teams(view)])
    drawn = (teams[:, :, None] == np.arange(4)).mean(0)
    # The reader's balancing of the teams is approximate.
    assert abs(drawn - expected).max() < 0.2 < abs(expected - 1 / 3).max()


@pytest.mark.parametrize("seats", [3, 4, 8])
def test_only_a_suit_that_cannot_catch_up_has_no_chance(seats):
    record = played(tables_for(seats)[0], "careless", "settled")
    for trick, state in before_each_trick(record).items():
        left = state.table.tricks - trick
        for suit, chance in chances(state).items() if left else ():
            assert (chance > 0) == (state.scores[suit] + left >= max(state.scores.values()))


def crowning_a_rival():
    """In the last trick of a close game, with their own suit there to crown."""

    def reached(state):
        if not (POSITIONS["a crown"](state) and is_last_trick(state)):
            return False
        suits = {dict(state.plays)[seat].suit for seat in state.war.seats}
        return state.teams[state.war.actors[0]] in suits and len(suits & {*state.leading_suits}) > 1

    state = first_state(reached)
    seat, action, options = waiting(state)[0]
    rival = next(n for n in options if dict(state.plays)[n].suit != state.teams[seat])
    return Decided(0, state, SeatMove(seat, action, rival))


def test_giving_the_game_away_is_a_mistake():
    decided = crowning_a_rival()
    (finding,) = review([decided])
    assert (finding.grade, finding.chance) == (Grade.MISTAKE, 0)
    assert finding.advice == strong.choose(view_of(decided.state, decided.move.seat))


@pytest.mark.parametrize("table", [SHORT, UNEVEN], ids=["even", "uneven"])
def test_a_review_depends_on_nothing_that_the_player_could_not_see(table):
    game = random_game(table, 2)
    made = [
        Decided(index, state, move)
        for index, (state, move) in enumerate(zip(states_of(game), game.moves, strict=False))
        if move.seat == 0 and move.action is Action.PLAY and len(set(state.hands[0])) > 1
    ][-3:]
    shuffled = [one._replace(state=with_secrets_shuffled(one.state, 0, Random(1))) for one in made]
    assert len(review(made)) == 3
    assert review(shuffled) == review(made)


@pytest.mark.parametrize(
    ("other_chance", "error", "agreed", "verdict"),
    [
        (0.40, 0.01, False, Grade.MISTAKE),
        (0.40, 0.04, False, Grade.CLOSE),
        (0.32, 0.001, False, Grade.CLOSE),
        (0.20, 0.01, False, Grade.BETTER),
        (0.20, 0.01, True, Grade.GOOD),
        (0.40, 0.01, True, Grade.CLOSE),
    ],
)
def test_a_difference_within_the_noise_is_no_mistake(other_chance, error, agreed, verdict):
    assert Finding(0, "2S", "3S", 0.3, other_chance, error, agreed).grade is verdict
