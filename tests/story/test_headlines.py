"""The one line that is said of a game."""

import pytest

from games.models import Seat
from games.presenters.story.headline import headline_of
from games.story.plot import PlotKind, plot_of

from .written import written

KING_WAR = "KS KH 2D 3C: 6 1, >0"
GIFT = "2D QS 3H 4C"
LINES = [
    (written("SSSS"), "Kari took every single trick"),
    (
        written("HHHSSSDC", KING_WAR),
        "Kari came from 0–3 down to win on a king war in the last trick",
    ),
    (written("HHHSSSDCS"), "Kari came from 0–3 down to win in the last trick"),
    (written("HHHSSSSDC"), "Kari came from 0–3 down to win 4–3"),
    (written("HHHSSSDC", final_war="1 3, >0"), "Kari came from 0–3 down, and won the final war"),
    (
        written("HSHS", final_war="1 3, >0"),
        "Kari caught hearts in the last trick, and won the final war",
    ),
    (
        written("SHSH", final_war="1 3, >0"),
        "Kari got caught in the last trick, but won the final war",
    ),
    (written("SHD", final_war="1 3 3, >0"), "3 teams finished level, and Kari won the final war"),
    (written("SHSHD", final_war="1 3, >0"), "Kari beat hearts in a final war, after 2–2"),
    (written("SHSH", KING_WAR), "Kari snatched it with a king war in the last trick"),
    (written("SHSHS"), "Kari snatched it 3–2 in the very last trick"),
    (written(GIFT, GIFT, GIFT, "H"), "Kari won, and opponents played every winning card"),
    (
        written(GIFT, GIFT, GIFT, "SSH"),
        "Kari won, and one opponent played 3 of the 5 winning cards",
    ),
    (written("SSHSSDS"), "Kari ran away with it, 5–1"),
    (written("HSSSSHD"), "Kari took 4 tricks in a row, and won 4–2"),
    (written("SSHDSH"), "Kari led from the first trick to the last"),
    (written("HSHSDCSC"), "Kari pulled ahead late to beat hearts 3–2"),
    (written("HSSDSHDC"), "Kari held off hearts to win 3–2"),
    (written("HSSDSHSC"), "Kari won 4–2"),
]


def line_of(state, name="Kari", **first_seat):
    seats = [Seat(number=0, name=name, **first_seat), *(Seat(number=n) for n in (1, 2, 3))]
    return headline_of(state, seats)


@pytest.mark.parametrize(("game", "line"), LINES, ids=[line for _game, line in LINES])
def test_a_game_gets_the_line_that_is_true_of_it(game, line):
    assert line_of(game[0]) == line


def test_every_kind_of_plot_has_a_written_game():
    assert {plot_of(state).kind for (state, _log), _line in LINES} == set(PlotKind)


def test_a_suit_that_closes_in_after_the_game_is_settled_was_not_held_off():
    assert line_of(written("HSSDSCSHH")[0]) == "Kari won 4–3"


def test_a_gap_that_is_a_comeback_in_a_short_game_is_none_in_a_long_one():
    state, _log = written("HHHSSS", "SHDC" * 8, "SS")
    assert plot_of(state).low is None


@pytest.mark.parametrize("seat", [{"since_move": 5}, {"name": ""}, {"name": "Å" * 27}])
def test_the_suit_stands_for_winners_who_came_late_are_gone_or_have_long_names(seat):
    assert line_of(written("SSSS")[0], **seat) == "Spades took every single trick"


def test_a_name_keeps_its_small_letter():
    assert line_of(written("SSSS")[0], "åse").startswith("åse ")
