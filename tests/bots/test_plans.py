from dataclasses import replace

import pytest

from games.bots.plans import (
    Call,
    Intent,
    PlannedCard,
    Why,
    after_playing,
    follow,
    follow_unasked,
    with_next,
)
from games.rules.cards import CARDS, read_cards
from games.rules.chance import Chance
from games.rules.moves import Action, Decision
from games.rules.state import GameState
from games.rules.table import Table
from games.rules.trick import Play
from games.rules.view import view_of


def hearts_sees(down, action="play", hand="", options=()):
    """Seat 7 is hearts, and spades lead the score. The cards are those of seats 0, 1, 2 …"""
    return replace(
        view_of(GameState.dealt(Chance("", ()).deal(Table())), 7),
        suit="H",
        partners=(),
        scores={"S": 3, "H": 0, "D": 1, "C": 2},
        plays=tuple(Play(*play) for play in enumerate(read_cards(down))),
        hand=read_cards(hand),
        decision=Decision(7, Action(action), options or read_cards(hand)),
    )


CALLED_LESS = Intent(only_when_it_matters=True)
HAND = "2C 5H 9H 9S QC KD"


def plan(cards):
    return [PlannedCard(trick, card) for trick, card in enumerate(read_cards(cards))]


@pytest.mark.parametrize(
    ("down", "planned", "why", "better"),
    [
        ("9S 9D", "2C", Why.DOES_MORE, "9H"),  # joins the top war
        ("9S 4D", "2C", Why.DOES_MORE, "9H"),  # starts one
        ("QH 9S 9D", "2C", Why.DOES_MORE, "QC"),  # a rival's card makes a war of ours
        ("9H 9D 9C", "9S", Why.HELPS_A_RIVAL, "9H"),
        ("QH QD QS", "QC", Why.HELPS_A_RIVAL, "2C"),  # the cheapest that does no harm
        ("7H 7H KS", "KD", Why.TOPS_OUR_WAR, "2C"),
        ("KS KC 9S", "2C", None, None),  # a lower war is not the top one
        ("9S 9D", "9H", None, None),
        ("", "2C", None, None),  # a high card alone is no war
    ],
)
def test_a_planned_card_is_played_unless_another_does_more(down, planned, why, better):
    view = hearts_sees(down, hand=HAND)
    card, better = CARDS[planned], CARDS.get(better)
    for intent in (Intent(plan(planned)), Intent(plan(planned), only_when_it_matters=True)):
        assert follow(intent, view) == (Call(why, card, better) if why else card)
        assert follow_unasked(intent, view) == (better or card)


def test_the_last_player_is_called_to_take_the_trick_or_not_to_lose_it():
    def last(down, hand):
        return replace(hearts_sees(down, hand=hand), yet_to_play=(7,))

    can_take = last("2S 3S 4S 6S 7S 8S 10S", "JC QH")
    assert follow(Intent(plan("JC")), can_take) == (Why.DOES_MORE, CARDS["JC"], CARDS["QH"])
    has_it = last("2S 3S 4S 6S 7S 8S 10H", "5C JC")
    assert follow(Intent(plan("JC")), has_it) == (Why.LOSES_THE_TRICK, CARDS["JC"], CARDS["5C"])


@pytest.mark.parametrize(
    ("down", "hand", "decided"),
    [
        ("", HAND, CARDS["2C"]),
        ("KS KC", "2H 9S", CARDS["9S"]),  # a rival's card goes first
        ("9H 9H", "9S QC", CARDS["QC"]),  # but not one that does harm
        ("9S 9D", HAND, Call(Why.CAN_HELP, better=CARDS["9H"])),
    ],
)
def test_whoever_is_called_less_has_cards_thrown_that_cannot_help(down, hand, decided):
    view = hearts_sees(down, hand=hand)
    assert follow(CALLED_LESS, view) == decided
    assert follow(Intent(), view) is follow_unasked(CALLED_LESS, view) is None


@pytest.mark.parametrize(
    ("action", "down", "obvious"),
    [
        ("crown", "9S 9H 9D", 1),
        ("crown", "9S 9C 9D", None),
        ("add", "2S 3H", 1),
        ("add", "2S 3C", None),
        ("remove", "9H 9D", 1),
        ("remove", "9H 9S 9D", None),
    ],
)
def test_only_obvious_choices_are_made(action, down, obvious):
    view = hearts_sees(down, action, options=tuple(range(len(down.split()))))
    assert follow(Intent(), view) is None
    assert follow(CALLED_LESS, view) == (Call(Why.BETWEEN_RIVALS) if obvious is None else obvious)


def test_a_stored_plan_asks_as_it_did():
    view = hearts_sees("KS", hand="2C 5H")
    assert follow(Intent((PlannedCard(1, CARDS["2C"]),)), view) is None
    assert follow(Intent(plan("3C")), view).why is Why.GONE
    wary = Intent((PlannedCard(0, CARDS["2C"], ask_if_king=True),))
    assert (follow(wary, view).why, follow_unasked(wary, view)) == (Why.KING_IS_DOWN, CARDS["2C"])


@pytest.mark.parametrize(
    ("before", "after"), [("", "9H"), ("2C", "9H"), ("2C 3C", "9H 3C"), ("2C 9H 3C", "9H 2C 3C")]
)
def test_a_tapped_card_goes_next(before, after):
    assert tuple(one.card for one in with_next(plan(before), CARDS["9H"])) == read_cards(after)


@pytest.mark.parametrize(
    ("played", "hand", "left"),
    [
        ("2C", "3C 9H 4C", "3C 9H 4C"),
        ("9H", "2C 3C 4C", "2C 3C 4C"),
        ("9H", "2C 3C 9H 4C", "3C 9H 4C"),  # a second copy is still there
        ("KH", "2C 3C 9H 4C", "3C 9H 4C"),
    ],
)
def test_what_is_left_of_a_plan(played, hand, left):
    rest = after_playing(plan("2C 3C 9H 4C"), 0, CARDS[played], read_cards(hand))
    assert tuple(planned.card for planned in rest) == read_cards(left)
