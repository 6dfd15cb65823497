from collections import Counter
from dataclasses import replace

import pytest

from games.rules.cards import CARDS, KING, parse_card
from games.rules.deal import deal_out
from games.rules.table import Table, nearest_tables, tables_for

from .positions import FOUR_SEATS, TABLES, chance_for


def shapes(tables):
    return [(len(table.suits), table.team_size, table.decks) for table in tables]


@pytest.mark.parametrize(
    ("players", "spare_kings", "shape", "cards", "tricks"),
    [
        (4, True, (4, 1, 1), 48, 12),
        (6, True, (3, 2, 2), 72, 12),
        (8, True, (4, 2, 2), 96, 12),
        (8, False, (4, 2, 2), 96, 12),
        (9, True, (3, 3, 2), 69, 8),
        (9, False, (3, 3, 2), 66, 8),
        (12, True, (4, 3, 2), 92, 8),
        (12, False, (4, 3, 2), 88, 8),
        (2, True, (2, 1, 1), 24, 12),
        (20, True, (4, 5, 5), 240, 12),
        (32, True, (4, 8, 8), 384, 12),
        (22, True, (2, 11, 8), 186, 9),
    ],
)
def test_the_usual_table_has_its_cards_and_tricks(players, spare_kings, shape, cards, tricks):
    table = replace(tables_for(players)[0], spare_kings=spare_kings)
    assert (*shapes([table]), len(table.pack()), table.tricks) == (shape, cards, tricks)


@pytest.mark.parametrize(
    ("team_size", "decks", "spare_kings", "kings", "has_choice"),
    [
        (2, 2, False, 2, False),
        (1, 8, False, 8, False),
        (3, 2, True, 1, True),
        (3, 2, False, 0, True),
        (4, 2, True, 0, False),
    ],
)
def test_kings_are_played_unless_team_cards_are_taken_from_them(
    team_size, decks, spare_kings, kings, has_choice
):
    table = Table("SH", team_size, decks, spare_kings)
    assert Counter(table.pack())[KING, "H"] == kings
    assert table.has_spare_kings is has_choice


def test_the_pack_has_no_aces_and_only_the_suits_in_play():
    pack = Table("DH", 1, 3).pack()
    assert Counter(pack) == {(rank, suit): 3 for rank in range(2, 14) for suit in "DH"}


def test_a_count_is_offered_every_split_with_the_most_teams_first():
    assert shapes(tables_for(12)) == [(4, 3, 2), (3, 4, 4), (2, 6, 6)]
    assert nearest_tables(12) == tables_for(12)


@pytest.mark.parametrize(
    ("players", "seats"), [(1, {2, 3}), (5, {6, 8}), (7, {8, 9}), (31, {32}), (33, set())]
)
def test_a_count_that_fits_no_table_is_offered_the_next_ones_up(players, seats):
    assert tables_for(players) == []
    assert {table.seats for table in nearest_tables(players)} == seats


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"suits": "S"}, "suits"),
        ({"suits": "SS"}, "suits"),
        ({"suits": "SX"}, "suits"),
        ({"team_size": 0}, "2 to 32 seats"),
        ({"team_size": 9, "decks": 8}, "2 to 32 seats"),
        ({"decks": 0}, "1 to 8 decks"),
        ({"decks": 9}, "1 to 8 decks"),
        ({"team_size": 5}, "too few team cards"),
        ({"lead": "dealer"}, "lead must be"),
        ({"all_fours": "win"}, "all_fours must be"),
        ({"war_ends": "never"}, "war_ends must be"),
    ],
)
def test_an_impossible_table_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Table(**settings)


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    assert deal_out(FOUR_SEATS, 1, "abcdef") == (("c",), ("d",), ("a", "e"), ("b", "f"))


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_longest_hand_has_a_card_for_each_trick_and_the_shortest_one_fewer_at_most(table):
    sizes = set(map(len, chance_for(table, 1).deal(table).hands))
    assert sizes in ({table.tricks}, {table.tricks, table.tricks - 1})


def test_every_card_is_read_as_it_is_written():
    assert [str(parse_card(name)) for name in CARDS] == list(CARDS)
    assert parse_card(" 10 h ") == (10, "H")


@pytest.mark.parametrize("text", ["AS", "1H", "11H", "K", "KX", ""])
def test_an_ace_or_a_slip_is_not_a_card(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_card(text)
