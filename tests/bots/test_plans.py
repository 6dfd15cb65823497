from dataclasses import replace

import pytest

from games.bots.plans import Guard, Intent, PlannedCard, after_playing, better_card, follow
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


@pytest.mark.parametrize(
    ("down", "conditions", "card"),
    [
        ("9S 9D", {}, "2C"),
        ("9S 9D", {"join_war": True}, "9H"),
        ("9S 9D 5S 5C", {"join_war": True}, "9H"),
        ("9S 4D", {"join_war": True}, "9H"),
        ("QS QD 9S", {"join_war": True}, "2C"),
        ("KS", {"ask_if_king": True}, None),
        ("QS", {"ask_if_king": True}, "2C"),
    ],
)
def test_a_planned_card_and_its_conditions(down, conditions, card):
    intent = Intent((PlannedCard(0, CARDS["2C"], **conditions),))
    assert follow(intent, hearts_sees(down, hand="2C 5H 9H QC")) == CARDS.get(card)


@pytest.mark.parametrize("planned", [PlannedCard(1, CARDS["2C"]), PlannedCard(0, CARDS["3C"])])
def test_a_card_for_another_trick_or_one_that_is_gone_is_not_played(planned):
    assert follow(Intent((planned,)), hearts_sees("", hand="2C 5H")) is None


@pytest.mark.parametrize(
    ("action", "down", "obvious", "always", "ranked"),
    [
        ("crown", "9S 9H 9D", 1, 1, 1),
        ("crown", "9S 9C 9D", None, 2, 0),
        ("add", "2S 3H", 1, 1, 1),
        ("add", "2S 3C", None, 1, 0),
        ("remove", "9H 9D", 1, 1, 1),
        ("remove", "9H 9S 9D", None, 1, 2),
    ],
)
def test_standing_orders(action, down, obvious, always, ranked):
    view = hearts_sees(down, action, options=tuple(range(len(down.split()))))
    assert follow(Intent(), view) is None
    assert follow(Intent(orders="obvious"), view) == obvious
    assert follow(Intent(orders="always"), view) == always
    assert follow(Intent(orders="always", ranking="SCD"), view) == ranked


@pytest.mark.parametrize(
    ("down", "planned", "better"),
    [
        ("9S 9D", "2C", "9H"),  # joins the top war
        ("9S 4D", "2C", "9H"),  # starts one
        ("9H 9D 9C", "9S", "9H"),
        ("9H 9H", "9S", "QC"),  # my card would let a rival in
        ("QH 9S 9D", "2C", "QC"),  # a rival's card makes a war of ours
        ("KS KD 9S", "2C", None),  # a lower war is not the top one
        ("9S 9D", "9H", None),
        ("", "2C", None),  # a high card alone is no war
    ],
)
def test_the_guard_asks_swaps_or_lets_the_card_go(down, planned, better):
    view = hearts_sees(down, hand="2C 5H 9H 9S QC")
    card, better = CARDS[planned], CARDS.get(better)
    asks, swaps, lets_go = (Intent((PlannedCard(0, card, guard=guard),)) for guard in Guard)
    assert follow(asks, view) == (None if better else card)
    assert follow(asks, view, can_ask=False) == follow(swaps, view) == (better or card)
    assert follow(lets_go, view) == card


def test_the_guard_asks_the_last_player_who_could_take_the_trick_outright():
    view = replace(hearts_sees("2S 3S 4S 6S 7S 8S 10S", hand="JC QH"), yet_to_play=(7,))
    assert better_card(view, CARDS["JC"]) == CARDS["QH"]


@pytest.mark.parametrize(
    ("played", "hand", "guard", "left"),
    [
        ("2C", "3C 9H 4C", Guard.ASK, "3C 9H 4C"),
        ("9H", "2C 3C 4C", Guard.ASK, "2C 3C 4C"),
        ("9H", "2C 3C 9H 4C", Guard.ASK, "3C 9H 4C"),  # a second copy is still there
        ("KH", "2C 3C 9H 4C", Guard.ASK, "3C 9H 4C"),
        ("9H", "2C 3C 4C", Guard.NONE, "3C 9H 4C"),  # its owner is asked when its trick comes
    ],
)
def test_what_is_left_of_a_plan(played, hand, guard, left):
    plan = [PlannedCard(n, card, guard=guard) for n, card in enumerate(read_cards("2C 3C 9H 4C"))]
    rest = after_playing(plan, 0, CARDS[played], read_cards(hand))
    assert tuple(planned.card for planned in rest) == read_cards(left)
