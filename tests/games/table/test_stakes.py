"""What a card or a choice would do for my suit, and what a suit needs."""

import re
from dataclasses import replace
from itertools import product

import pytest

from accounts.models import User
from games.presenters.table import stakes
from games.rules.cards import CARDS
from games.rules.moves import Action
from games.rules.race import tricks_needed
from games.rules.war import War
from tests.bots.test_plans import hearts_sees
from tests.support.pages import text_of
from tests.support.positions import asked_to, position
from tests.support.tables import awaited, browser_of, view_for


def plain(text):
    return text.replace("\ufe0e", "")


@pytest.mark.parametrize(
    ("down", "card", "gains", "effect"),
    [
        ("9S 9D", "9H", "H", "War of nines: helps ♥, your suit."),
        ("9S 9H", "9C", "C", "War of nines: helps ♣, a rival."),
        ("9S 4D", "9C", "C", "War of nines: helps ♣, a rival."),
        ("9H 4D", "9C", "H", "War of nines: helps ♥, your suit."),
        ("5H 5H 9S", "9H", "S", "War of nines: helps ♠, a rival."),
        ("QH 9S 9D", "QC", "H", "War of queens: helps ♥, your suit."),
        ("QS QD 9S", "9H", None, "A lower war, for ♥, your suit."),
        ("4D", "9H", None, "Highest so far. If it holds, the point goes to ♥, your suit."),
    ],
)
def test_a_card_that_would_fight_names_the_suit_that_gains(down, card, gains, effect):
    view = hearts_sees(down, hand=card)
    stake = stakes.stake_of(view, CARDS[card])
    assert (stake and stake.suit) == gains
    assert plain(stakes.effect_of_card(view, CARDS[card])).startswith(effect)


@pytest.mark.parametrize(
    ("action", "seat", "effect"),
    [
        ("crown", 0, "Point to ♠, a rival: 4–0"),
        ("crown", 1, "Point to ♥, your suit: 1–3"),
        ("remove", 2, "Takes out ♦, a rival. Your suit then has 1 of 2 cards."),
        ("remove", 1, "Takes out ♥, your suit. Your suit then has 0 of 2 cards."),
        ("add", 3, "Brings in ♥, your suit. Your suit then has 2 of 4 cards."),
    ],
)
def test_a_choice_in_a_war_says_what_it_does_for_me(action, seat, effect):
    view = hearts_sees("9S 9H 9D 2H", action, options=(seat,))
    view = replace(view, war=War(9, (0, 1, 2), Action(action), (7,)))
    assert plain(stakes.effect_of_choice(view, seat)) == effect


def test_a_crown_that_decides_the_game_says_so():
    view = hearts_sees("9S 9H", "crown", options=(0, 1))
    war = War(9, (0, 1), Action.CROWN, (7,))
    view = replace(view, war=war, scores={"S": 5, "H": 3, "D": 1, "C": 0})
    assert plain(stakes.effect_of_choice(view, 0)) == "The game goes to ♠, a rival."


@pytest.mark.parametrize(
    ("points", "suit", "need"),
    [
        ((2, 2, 1, 1), "H", ""),
        ((3, 3, 2, 1), "H", "♥ wins if it takes 2 of the last 3 tricks."),
        ((4, 1, 2, 2), "H", "♥ must take all the last 3 tricks to tie."),
        ((5, 0, 3, 1), "H", "♠ wins if it takes 1 of the last 3 tricks."),
        ((4, 2, 2, 2), "H", "♥ must take the last two tricks to tie."),
        ((4, 3, 2, 1), "H", "♥ wins if it takes the last two tricks."),
        ((4, 4, 2, 1), None, "♠ wins if it takes the last trick."),
        ((7, 0, 0, 0), "H", "♠ can no longer be caught."),
        ((3, 3, 3, 3), "H", ""),
    ],
)
def test_late_in_the_game_the_table_says_what_a_suit_needs(points, suit, need):
    assert plain(stakes.what_is_needed(dict(zip("SHDC", points, strict=True)), 12, suit)) == need


def test_the_tricks_that_a_suit_needs_are_enough_and_no_fewer_are():
    for mine, rival, left in product(range(6), repeat=3):
        needed = tricks_needed({"S": mine, "H": rival, "D": 0}, "S", left)
        for taken in range(left + 1):
            assert (mine + taken > rival + left - taken) == (taken >= needed)


@pytest.mark.parametrize("action", ["crown", "remove", "add"])
def test_every_seat_on_offer_has_its_effect_on_the_page(action):
    game = asked_to(action)
    seat = awaited(game).seat
    User.objects.update(wants_lessons=False)
    page = text_of(browser_of(seat.user).get(game.get_absolute_url()))
    options = view_for(game, seat.number).decision.options
    assert len(re.findall(r", (a rival|your suit)[.:]", page)) == len(options)


def test_my_suit_is_marked_in_my_hand_and_the_need_is_on_the_felt():
    game = position(lambda state: len(state.tricks) == 9 and len(state.plays) == 1)
    seat = awaited(game).seat
    view = view_for(game, seat.number)
    page = browser_of(seat.user).get(game.get_absolute_url()).text
    assert page.count('class="ours"') == sum(card.suit == view.suit for card in view.hand)
    assert stakes.what_is_needed(view.scores, 12, view.suit) in page
    assert 'class="need secret"' in page
