import json
import math
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import replace
from itertools import product

import pytest

from games.rules.cards import write_cards
from games.rules.chance import Chance, _below, commitment_to
from games.rules.engine import replay, waiting
from games.rules.record import write_record
from games.rules.referee import judge
from games.rules.table import Table

from .checker import is_fair
from .positions import FOUR_SEATS, SIZES, chance_for, random_game

EXAMPLE = Chance("00ff", ("a1", "", "b2", "c3"))
GAME = random_game(FOUR_SEATS, 3)


@pytest.fixture
def record():
    return write_record(GAME)


def answer_to(record):
    return judge(json.dumps(record).encode())


def is_uniform(results, kinds: int) -> bool:
    """A chi-squared test that a fair source fails about once in 30,000 times."""
    counts = Counter(results)
    expected = counts.total() / kinds
    freedom = kinds - 1
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    spread = 2 / (9 * freedom)
    return len(counts) == kinds and statistic < freedom * (1 - spread + 4 * math.sqrt(spread)) ** 3


def test_the_example_in_the_docs_never_changes():
    deal = EXAMPLE.deal(FOUR_SEATS)
    assert commitment_to("00ff") == (
        "8909cde2f411a84e86e7a39c8a3916b7cda6a9d977778030b6f6a491401400bc"
    )
    assert (deal.dealer, deal.teams) == (1, tuple("SDCH"))
    assert write_cards(deal.hands[0]) == "10S 10D 10H 5H QH 5C 6D QS 4S 2C JD 5D"
    assert write_cards(deal.hands[3]) == "3H 6S 4H KD 4C 4D 9H 2S JS 3D QC 9D"
    rolls = [EXAMPLE.roll(0, turn, six_stands=False) for turn in range(2, 6)]
    assert rolls == [(3,), (4,), (6, 2), (3,)]
    assert EXAMPLE.roll(0, 4, six_stands=True) == (6,)


def test_the_test_of_uniformity_notices_a_loaded_die():
    assert is_uniform([1, 2, 3, 4, 5, 6] * 2000, 6)
    assert not is_uniform([1, 2, 3, 4, 5, 6] * 2000 + [6] * 400, 6)


def test_dice_are_uniform_and_independent_between_seats():
    throws = [
        tuple(EXAMPLE.roll(seat, turn, six_stands=True) for seat in (0, 1)) for turn in range(6000)
    ]
    assert is_uniform((roll for throw in throws for roll in throw), 6)
    assert is_uniform(throws, 36)


def test_the_number_that_stands_after_sixes_is_uniform():
    rolls = [EXAMPLE.roll(2, turn, six_stands=False) for turn in range(12_000)]
    assert is_uniform((roll[-1] for roll in rolls), 5)
    assert is_uniform((roll[-1] for roll in rolls if len(roll) > 1), 5)


def test_dealers_teams_and_every_place_in_the_pack_are_uniform():
    deals = [chance_for(FOUR_SEATS, seed).deal(FOUR_SEATS) for seed in range(2400)]
    assert is_uniform((deal.dealer for deal in deals), 4)
    assert is_uniform((deal.teams for deal in deals), 24)
    for seat, place in product(range(4), range(12)):
        # Counted from the dealer, so that a random dealer can't hide a poor shuffle.
        assert is_uniform((deal.hands[(deal.dealer + seat) % 4][place] for deal in deals), 48)


def test_numbers_that_would_favour_low_results_are_skipped():
    assert _below(6, iter([2**32 - 4, 2**32 - 5])) == 5


@pytest.mark.parametrize("seat", range(4))
def test_any_one_contribution_changes_the_deal(seat):
    added = list(EXAMPLE.contributions)
    added[seat] += "0"
    assert Chance(EXAMPLE.seed, tuple(added)).deal(FOUR_SEATS) != EXAMPLE.deal(FOUR_SEATS)


@pytest.mark.parametrize("table", SIZES.values(), ids=SIZES)
def test_a_checker_written_from_the_docs_accepts_a_true_record(table):
    assert is_fair(write_record(random_game(table, 0)))


def test_the_referee_accepts_a_true_proof_in_either_case(record):
    answer = answer_to(record)
    assert answer["winner"]
    record["proof"]["commitment"] = record["proof"]["commitment"].upper()
    assert answer_to(record) == answer


def test_swapping_any_dealt_card_with_another_seats_is_caught(record):
    for seat, place in product(range(4), range(12)):
        forged = deepcopy(record)
        ours = forged["hands"][seat]
        theirs = forged["hands"][seat - 1]
        ours[place], theirs[place] = theirs[place], ours[place]
        assert answer_to(forged) == {"error": "the seed does not give the record's hands"}
        assert not is_fair(forged)


def test_changing_any_played_card_of_a_finished_game_is_caught(record):
    for index, move in enumerate(record["moves"]):
        if "play" in move:
            forged = deepcopy(record)
            hand = forged["hands"][move["seat"]]
            forged["moves"][index]["play"] = hand[hand.index(move["play"]) - 1]
            assert answer_to(forged)["illegal_move"] >= index


def test_changing_adding_or_hiding_any_die_is_caught(record):
    rolls = {index: move["roll"] for index, move in enumerate(record["moves"]) if "roll" in move}
    assert max(map(len, rolls.values())) > 1
    for index, faces in rolls.items():
        for other in [*faces[:-1], faces[-1] % 5 + 1], [6, *faces], faces[1:]:
            forged = deepcopy(record)
            forged["moves"][index]["roll"] = other
            assert answer_to(forged) == {
                "error": f"the seed does not give the dice of move {index}"
            }
        forged["moves"][index]["roll"] = [*faces[:-1], faces[-1] % 5 + 1]
        assert not is_fair(forged)


def test_another_dealer_or_other_teams_are_caught(record):
    assert "dealer" in answer_to(record | {"dealer": (record["dealer"] + 1) % 4})["error"]
    assert "teams" in answer_to(record | {"teams": record["teams"][::-1]})["error"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": "00"}, "does not match its commitment"),
        ({"seed": "00", "commitment": commitment_to("00")}, "the seed does not give"),
        ({"contributions": ["", "", "", "1"]}, "the seed does not give"),
        ({"contributions": [""]}, "one contribution for each seat"),
        ({"contributions": ["a:b", "", "", ""]}, "hexadecimal"),
        ({"seed": None}, "seed must be text"),
        ({"method": "trust/1"}, "method is not hmac-sha256/1"),
    ],
)
def test_a_false_proof_is_an_error_that_names_the_cause(record, change, cause):
    assert cause in answer_to(record | {"proof": record["proof"] | change})["error"]


def test_the_order_of_the_rolls_in_a_throw_does_not_matter():
    game = random_game(Table(), 0)
    groups = defaultdict(list)
    throw = 0
    for move, (state, _) in zip(game.moves, replay(game.deal, game.moves), strict=False):
        groups[throw].append(move)
        throw += len(waiting(state)) == 1
    moves = tuple(move for group in groups.values() for move in reversed(group))
    assert moves != game.moves
    reordered = write_record(replace(game, moves=moves))
    assert answer_to(reordered)["winner"]
    assert answer_to(reordered) == answer_to(write_record(game))
    assert is_fair(reordered)
