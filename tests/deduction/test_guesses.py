"""How guesses are judged."""

from itertools import permutations, product

import pytest

from games.deduction.guesses import (
    Score,
    Verdict,
    fooled_more_than_luck,
    is_more_than_luck,
    verdict_on,
)

TEAMS = "SHDSHD"


def test_the_best_guesser_comes_first() -> None:
    verdict = verdict_on({0: {1: "H", 2: "H"}, 1: {0: "S", 2: "D"}, 2: {}}, TEAMS)
    assert verdict.scores == (Score(1, (0, 2), ()), Score(0, (1,), (2,)))
    assert [(score.right, score.made) for score in verdict.scores] == [(2, 2), (1, 2)]


def test_fooling_everybody_takes_two_wrong_guesses_and_no_right_one() -> None:
    verdict = verdict_on({0: {2: "H", 4: "D", 5: "H"}, 1: {2: "S", 5: "D"}}, TEAMS)
    assert verdict.fooled_everybody == (2,)


def test_there_is_no_verdict_without_guesses_or_with_two_teams() -> None:
    assert verdict_on({}, TEAMS) == verdict_on({0: {1: "H"}}, "SHSH") == Verdict()


@pytest.mark.parametrize("teams", ["SHD", "SHDC", "SHDSHD", "SHDCSHDC"])
def test_more_than_luck_is_what_at_most_one_deal_in_five_would_give(teams):
    rivals = [seat for seat, suit in enumerate(teams) if suit != "S"]
    deals = set(permutations(teams[seat] for seat in rivals))
    for suits in product(["", *sorted(set(teams) - {"S"})], repeat=len(rivals)):
        hits = [sum(map(str.__eq__, suits, deal)) for deal in deals]
        named = {seat: suit for seat, suit in zip(rivals, suits, strict=True) if suit}
        right = sum(teams[seat] == suit for seat, suit in named.items())
        as_good = sum(count >= right for count in hits)
        assert is_more_than_luck(named, teams) == (5 * as_good <= len(deals)), named


@pytest.mark.parametrize(("teams", "fewest"), [("SHDSHD", 3), ("SHDCSHDC", 4)])
def test_fooling_people_takes_more_than_a_coins_luck(teams, fewest):
    assert fooled_more_than_luck(fewest, teams)
    assert not fooled_more_than_luck(fewest - 1, teams)
