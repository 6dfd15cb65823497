"""What holds for both bots."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from games.bots import easy, strong
from games.rules.cards import CARDS
from games.rules.engine import waiting
from games.rules.moves import Action
from games.rules.table import Table
from games.rules.trick import Play
from games.rules.view import view_of
from tests.rules.positions import (
    TABLES,
    Position,
    final_war,
    holding,
    random_game,
    states_of,
    trick,
    with_secrets_shuffled,
)

both = pytest.mark.parametrize("bot", [easy.choose, strong.choose], ids=["easy", "strong"])


@cache
def decisions_at(table):
    """Each state of a random game in which a seat has a choice to make, with that seat."""
    asked = ((state, waiting(state)) for state in states_of(random_game(table, 0)))
    return [(state, due[0].seat) for state, due in asked if due and due[0].action != Action.ROLL]


def two_tricks_left(hands, won="SSSHHHDDCC"):
    """Seat 0 plays last, and every card that nobody holds is gone, as a counting bot expects."""
    state = holding(hands, won=won, first=1).state
    gone = [card for card in state.table.pack() if card not in chain(*state.hands)]
    tricks = tuple(
        old._replace(plays=tuple(map(Play, range(4), gone[number::10])))
        for number, old in enumerate(state.tricks)
    )
    return Position(replace(state, tricks=tricks))


def choice_in(position, bot):
    return bot(view_of(position.state, waiting(position.state)[0].seat))


@both
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_choice_is_legal_and_stays_the_same_when_all_that_is_hidden_is_shuffled(bot, table):
    random = Random(1)
    for state, seat in decisions_at(table):
        view = view_of(state, seat)
        choice = bot(view)
        assert choice in view.decision.options
        assert type(choice) is type(view.decision.options[0])
        assert bot(view_of(with_secrets_shuffled(state, seat, random), seat)) == choice


def strong_choices() -> str:
    return " ".join(str(strong.choose(view_of(*asked))) for asked in decisions_at(Table()))


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_strong_bot_makes_the_same_choices_in_a_fresh_process(hash_seed):
    printed = subprocess.check_output(
        [sys.executable, "-c", f"import {__name__} as test; print(test.strong_choices())"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.strip() == strong_choices()


@both
class TestObviousPositions:
    """Seat 0 plays for spades."""

    def test_the_last_seat_takes_the_trick_with_its_own_suit(self, bot):
        position = two_tricks_left("QS 2H | 5H 2D | 8D 2C | 9C 4D")
        assert choice_in(position.play("5H 8D 9C"), bot) == CARDS["QS"]

    def test_the_last_seat_joins_the_top_war_with_its_own_suit(self, bot):
        position = two_tricks_left("9S 3H | 9H 2D | 9D 2C | 4C 4D")
        assert choice_in(position.play("9H 9D 4C"), bot) == CARDS["9S"]

    def test_it_does_not_start_a_war_against_its_own_winning_card(self, bot):
        position = two_tricks_left("QC 2H | QS 2D | 8D 2C | 9C 4D")
        assert choice_in(position.play("QS 8D 9C"), bot) == CARDS["2H"]

    def test_it_crowns_its_own_suit_whoever_played_it(self, bot):
        assert choice_in(trick("9H 9D 9S 2C").throw("1 3 3"), bot) == 2

    def test_it_crowns_its_own_suit_among_kings(self, bot):
        assert choice_in(trick("KH KS KD 2C").throw("6 1 3"), bot) == 1

    def test_without_its_own_suit_it_crowns_the_one_that_is_behind(self, bot):
        assert choice_in(trick("9H 9D 3S 2C", won="SSHHHC").throw("1 3"), bot) == 1

    def test_it_removes_itself_so_that_its_own_suit_wins(self, bot):
        assert choice_in(trick("9H 9S 3D 2C").throw("2 4"), bot) == 0

    def test_it_wastes_no_removal_on_a_three(self, bot):
        assert choice_in(trick("9S 9H 9D 2C").throw("2 3 4"), bot) == 2

    def test_it_adds_its_own_suit(self, bot):
        assert choice_in(trick("9H 9D 3C 2S").throw("5 4"), bot) == 3

    def test_in_the_final_war_it_goes_by_teams(self, bot):
        tied = final_war("SHDSHD", "SH")
        assert choice_in(tied.throw("1 2 3 4"), bot) in (0, 3)
        assert choice_in(tied.throw("2 3 4 4"), bot) == 4
        assert choice_in(tied.throw("5 3 3 4"), bot) == 3


def test_the_strong_bot_spoils_the_trick_that_would_cost_it_the_game():
    position = two_tricks_left("QD 2D | QH 2C | 8D 3C | 9C 4D", won="SSSSHHHHDC")
    assert choice_in(position.play("QH 8D 9C"), strong.choose) == CARDS["QD"]


def test_the_strong_bot_leaves_a_long_duel_to_the_rule_of_thumb():
    views = [view_of(*asked) for asked in decisions_at(Table("SH", 1, 3))]
    assert list(map(strong.choose, views)) == list(map(easy.choose, views))
