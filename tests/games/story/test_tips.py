"""A review's tip holds for the decision that it comes from."""

import pytest

from games.presenters.story.tips import tip_for
from games.rules.cards import CARDS
from tests.games.table.test_stakes import hearts_sees


@pytest.mark.parametrize(
    ("down", "better", "worse", "tip"),
    [
        ("9S 4D", "9H", "2C", "get your suit into the highest war"),
        ("9H 9H", "2C", "9C", "doesn’t disturb it"),
        ("9S 9D", "2C", "3H", "throw a rival’s card"),
        ("4S", "QH", "2C", "early in a trick"),
        ("KS KD", "2C", "QC", "Keep a high card"),
    ],
)
def test_a_tip_about_cards(down, better, worse, tip):
    view = hearts_sees(down, hand=f"{better} {worse}")
    assert tip in tip_for(view, CARDS[better], CARDS[worse])


@pytest.mark.parametrize(
    ("action", "better", "worse", "tip"),
    [
        ("crown", 1, 0, "your own suit when you can"),
        ("crown", 2, 0, "the fewest points"),
        ("remove", 0, 1, "never one of your own suit"),
        ("remove", 0, 2, "the most points"),
    ],
)
def test_a_tip_about_a_war(action, better, worse, tip):
    view = hearts_sees("9S 9H 9D", action, options=(0, 1, 2))
    assert tip in tip_for(view, better, worse)
