"""The tells, and the reader that adds them up."""

import json
from dataclasses import replace
from random import Random

import pytest

from games.deduction.reading import name_teams, read_teams
from games.deduction.tells import tells_in
from games.rules.cards import read_cards
from games.rules.record import write_record
from games.rules.referee import judge
from games.rules.table import Table, tables_for
from games.rules.trick import Play
from games.rules.view import view_of
from tests.support.bot_games import before_each_trick, played


def position(table, tricks, seed="reading"):
    return before_each_trick(played(table, "easy", seed))[tricks]


@pytest.mark.parametrize(
    ("cards", "told"),
    [
        ("3H", "threw H"),
        ("QH", "bid H"),
        ("KS QH", "threw H"),
        ("9S 9H", "fought H, matched S"),
        ("9S 9D 9H", "fought H, joined D, joined S"),
        ("4S 4D 9C 9C", "fought C, topped D, topped S"),
        ("QS QD 9C 9H", "threw H"),
        ("2S 3S 4S 5S 6S 7S 8S 9H", "took H"),
    ],
)
def test_what_the_last_of_these_cards_tells(cards, told):
    plays = tuple(Play(*play) for play in enumerate(read_cards(cards)))
    view = replace(view_of(position(Table(), 0), None), plays=plays)
    last = [tell for tell in tells_in(view) if tell.seat == plays[-1].seat]
    assert ", ".join(f"{tell.kind} {tell.suit}" for tell in last) == told


@pytest.mark.parametrize(
    "table", [*tables_for(2), *tables_for(9), *tables_for(12), Table("SHDC", 8, 8)], ids=str
)
def test_it_works_at_every_table_for_a_seat_and_a_spectator(table):
    state = position(table, 2)
    for seat in (0, None):
        view = view_of(state, seat)
        reading, named = read_teams(view), name_teams(view)
        assert [sum(chances.values()) for chances in reading] == pytest.approx([1] * table.seats)
        assert sorted(named) == sorted(state.teams)
        for known in (0, *view.partners) if view.suit else ():
            assert (reading[known][view.suit], named[known]) == (1, view.suit)


@pytest.mark.parametrize("tricks", [1, 6, 12])
@pytest.mark.parametrize("is_easy", [False, True])
def test_a_guess_is_the_same_when_all_that_is_hidden_is_shuffled(tricks, is_easy):
    state = position(Table(), tricks)
    random = Random(tricks)
    rivals = [seat for seat, suit in enumerate(state.teams) if suit != state.teams[0]]
    for _shuffle in range(10):
        swapped = dict(zip(rivals, random.sample(rivals, len(rivals)), strict=True))
        shuffled = replace(
            state,
            teams=tuple(state.teams[swapped.get(seat, seat)] for seat in range(8)),
            hands=(state.hands[0], *random.sample(state.hands[1:], 7)),
        )
        named = (name_teams(view_of(one, 0), is_easy=is_easy) for one in (state, shuffled))
        assert len(set(map(tuple, named))) == 1


def test_it_names_most_rivals_after_six_tricks_and_an_easy_bot_fewer():
    states = [position(Table(), 6, f"six/{game}") for game in range(30)]

    def named_rightly(is_easy):
        named = ((name_teams(view_of(one, 0), is_easy=is_easy), one.teams) for one in states)
        return sum(sum(map(str.__eq__, *pair)) - 2 for pair in named) / (6 * len(states))

    assert named_rightly(is_easy=True) < 0.8 <= named_rightly(is_easy=False)


def test_the_referee_gives_a_row_of_guesses_for_each_seat():
    record = played(Table(), "easy", "referee")
    half = replace(record, moves=record.moves[:80])
    rows = judge(json.dumps(write_record(half)).encode(), guesses=name_teams)["guesses"]
    teams = record.deal.teams
    for own, row in zip(teams, rows, strict=True):
        assert [suit == own for suit in row] == [suit == own for suit in teams]
