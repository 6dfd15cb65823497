import pytest

from games.rules.cards import CARDS
from games.rules.moves import IllegalMove

from .positions import holding, trick


def test_any_card_may_be_played_and_twins_are_one_option():
    assert holding("5S | 3S KH KH").play("5S").now == "1 play 3S KH"


def test_playing_a_twin_leaves_the_other_in_the_hand():
    assert holding("KH KH | 2S 3S").play("KH").state.hands[0] == (CARDS["KH"],)


def test_play_goes_clockwise_from_the_dealers_left():
    assert holding("2S | 3S | 4S | 5S", first=2).state.yet_to_play == (2, 3, 0, 1)


@pytest.mark.parametrize(
    ("cards", "winner"),
    [("9S 10S 2H 3H", 1), ("JS 10S 2H 3H", 0), ("JS 2H QS 3H", 2), ("QS KS", 1)],
)
def test_the_highest_card_wins_when_no_ranks_match(cards, winner):
    assert trick(cards).now == f"trick to {winner}"


def test_the_point_goes_to_the_cards_suit_and_not_to_who_played_it():
    assert trick("KD 2S 3S 4S").state.scores == {"S": 0, "H": 0, "D": 1, "C": 0}


def test_the_winning_seat_leads_the_next_trick():
    assert trick("2S 3S KS 4S").state.yet_to_play == (2, 3, 0, 1)


def test_with_a_rotating_lead_the_next_seat_leads_whoever_won():
    position = holding("2S 2H 2D | 3S 3H 3D | KS KH KD", first=2, lead="rotate").play("KS 2S 3S")
    assert position.state.lead == 0
    assert position.play("2H 3H KH").state.lead == 1


def test_a_seat_without_cards_is_skipped_even_when_it_has_the_lead():
    position = holding("2S 5H | 3S 6H | KS").play("2S 3S KS")
    assert position.state.yet_to_play == (0, 1)
    assert position.play("5H 6H").state.scores == {"S": 1, "H": 1, "D": 0}


def test_a_last_trick_of_one_card_is_won_by_that_card():
    assert holding("2H 3H | KH").play("2H KH 3H").state.scores == {"S": 0, "H": 2}


def test_a_pair_of_twos_beats_a_single_king():
    assert trick("KS 2H QD 2C").now == "1 3 roll"


def test_the_war_of_the_highest_rank_is_fought_whatever_its_size():
    assert trick("3S 3H 3D 9S 9H KD").now == "3 4 roll"


def test_two_identical_cards_are_a_war():
    assert trick("7S 7S 8H").now == "0 1 roll"


def test_the_suit_with_the_most_points_wins_the_game():
    assert holding("KS | 2S | 3S", won="HHD").play("KS 2S 3S").now == "game to H"


START = holding("9S 2S | 9H 2S | 5D 2S")
WAR = START.play("9S 9H 5D")


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        (START, (1, "play", CARDS["9H"]), "seat 1 is not awaited"),
        (START, (-1, "play", CARDS["5D"]), "seat -1 is not awaited"),
        (START, (3, "play", CARDS["9S"]), "seat 3 is not awaited"),
        (START, (0, "play", CARDS["9H"]), "cannot play 9H"),
        (START, (0, "roll", (1,)), "must play, not roll"),
        (WAR, (0, "play", CARDS["2S"]), "must roll, not play"),
        (WAR, (2, "roll", (1,)), "seat 2 is not awaited"),
        (WAR, (0, "roll", 3), "a list of faces"),
        (WAR.move(0, "roll", (3,)), (0, "roll", (1,)), "seat 0 is not awaited"),
        (WAR.move(0, "roll", (1,)), (0, "crown", 0), "seat 0 is not awaited"),
        (WAR.throw("1 3"), (0, "crown", 2), "cannot crown 2"),
        (WAR.throw("1 3"), (1, "crown", 1), "seat 1 is not awaited"),
        (WAR.throw("1 3"), (0, "remove", 1), "must crown, not remove"),
        (WAR.throw("2 4"), (0, "remove", 2), "cannot remove 2"),
        (WAR.throw("5 4"), (0, "add", 1), "cannot add 1"),
        (WAR.throw("5 4"), (0, "add", 7), "cannot add 7"),
        (holding("KS | 2S").play("KS 2S"), (0, "play", CARDS["KS"]), "the game is over"),
    ],
)
def test_an_illegal_move_is_refused_with_the_cause(position, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        position.move(*move)
