import json
from dataclasses import replace

import pytest

from games.rules.jsonfile import MAX_BYTES, MAX_DEPTH
from games.rules.record import MAX_MOVES, write_record
from games.rules.referee import judge

from .positions import FOUR_SEATS, random_game

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
RECORD = {
    "format": 1,
    "table": {"suits": "SH", "team_size": 1, "decks": 1},
    "dealer": 1,
    "teams": ["H", "S"],
    "hands": [[rank + suit for rank in RANKS] for suit in "SH"],
    "moves": [
        {"seat": 0, "play": "2S"},
        {"seat": 1, "play": "KH"},
        {"seat": 1, "play": "10H"},
        {"seat": 0, "play": "10S"},
        {"seat": 0, "roll": [6, 1]},
        {"seat": 1, "roll": [3]},
    ],
}
ANSWER = {
    "tricks": [{"seat": 1, "card": "KH"}],
    "scores": {"S": 0, "H": 1},
    "winner": None,
    "waiting": [{"seat": 0, "action": "crown", "options": [1, 0]}],
}
TEXT = json.dumps(RECORD | {"names": ["Bjørn", "Åse"]}, indent=2, ensure_ascii=False)


def changed(**keys) -> bytes:
    return json.dumps(RECORD | keys).encode()


def test_the_referee_tells_the_tricks_the_score_and_who_is_awaited():
    assert judge(changed()) == ANSWER


def test_everyone_in_a_throw_is_awaited_by_seat_number():
    assert judge(changed(moves=RECORD["moves"][:4]))["waiting"] == [
        {"seat": seat, "action": "roll", "options": []} for seat in (0, 1)
    ]


def test_a_finished_game_has_a_winner_and_awaits_nobody():
    answer = judge(json.dumps(write_record(random_game(FOUR_SEATS, 1))).encode())
    assert answer["scores"][answer["winner"]] == max(answer["scores"].values())
    assert (len(answer["tricks"]), answer["waiting"]) == (12, [])


def test_a_suggestion_is_made_from_the_awaited_seats_view():
    answer = judge(changed(moves=RECORD["moves"][:1]), suggest=lambda view: view.hand[-1])
    assert answer["waiting"][0]["suggest"] == "KH"


def test_a_roll_gets_no_suggestion():
    answer = judge(changed(moves=RECORD["moves"][:4]), suggest=lambda view: 0)
    assert ["suggest" in entry for entry in answer["waiting"]] == [False, False]


def test_the_first_illegal_move_is_named_by_its_index():
    moves = [*RECORD["moves"][:2], {"seat": 1, "play": "KH"}, {"seat": 9, "add": 9}]
    assert judge(changed(moves=moves)) == {
        "illegal_move": 2,
        "error": "move 2: seat 1 cannot play KH",
    }


def test_a_move_after_the_end_is_illegal():
    game = random_game(FOUR_SEATS, 1)
    longer = replace(game, moves=(*game.moves, game.moves[0]))
    assert judge(json.dumps(write_record(longer)).encode())["illegal_move"] == len(game.moves)


SAVED = {
    "with a byte order mark": TEXT.encode("utf-8-sig"),
    "in UTF-16": TEXT.encode("utf-16"),
    "in big-endian UTF-16": ("\ufeff" + TEXT).encode("utf-16-be"),
    "in UTF-16 without a mark": TEXT.encode("utf-16-le"),
    "in the Windows code page": TEXT.encode("cp1252"),
    "with Windows line ends": TEXT.replace("\n", "\r\n").encode(),
    "in lower case": TEXT.lower().encode(),
    "with stray spaces": f"\n {TEXT} \n".replace('S"', ' S "').replace('"K', '" K').encode(),
    "with keys of its own": changed(
        title="[" * 100,
        table=RECORD["table"] | {"cloth": "green"},
        moves=[move | {"at": "2026-01-01T12:00:00Z", "by": "bot"} for move in RECORD["moves"]],
    ),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_record_gives_the_same_answer_however_it_was_saved(data):
    assert judge(data) == ANSWER


SPADES, HEARTS = RECORD["hands"]
BROKEN = [
    ("the file is empty", b""),
    ("the file is empty", b"\xef\xbb\xbf \r\n"),
    ("cut off", TEXT[:200].encode()),
    ("not valid JSON", b"seat 0 plays KS"),
    ("not valid JSON", bytes(range(128, 256))),
    ("larger than 5 MB", changed(title="x" * MAX_BYTES)),
    ("nested more than 64", b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1)),
    ("nested more than 64", b"[" * 100_000),
    ("too many digits", b"1" * 5000),
    ("more than 50000 moves", changed(moves=[{}] * (MAX_MOVES + 1))),
    ("the record must be an object", b"[]"),
    ("format is missing", b"{}"),
    ("in format 2", changed(format=2)),
    ("format must be a whole number", changed(format=True)),
    ("team_size is missing", changed(table={"suits": "SH"})),
    ("2 to 32 seats", changed(table=RECORD["table"] | {"team_size": 10**9})),
    ("lead must be winner or rotate", changed(table=RECORD["table"] | {"lead": "left"})),
    ("spare_kings must be true or false", changed(table=RECORD["table"] | {"spare_kings": 1})),
    ("dealer must be a seat from 0 to 1", changed(dealer=2)),
    ("teams must give", changed(teams=["S", "S"])),
    ("hands must have 2 entries", changed(hands=[SPADES])),
    ("seat 0 has 11 cards", changed(hands=[SPADES[1:], ["2S", *HEARTS]])),
    ("more of KS", changed(hands=[SPADES, ["KS", *HEARTS[1:]]])),
    ("more of 2D", changed(hands=[SPADES, ["2D", *HEARTS[1:]]])),
    ("seat 1: 'AH' is not a card", changed(hands=[SPADES, ["AH", *HEARTS[1:]]])),
    ("moves must be a list", changed(moves=None)),
    ("move 0: it must be an object", changed(moves=["2S"])),
    ("move 0: seat is missing", changed(moves=[{"play": "2S"}])),
    ("move 0: it needs exactly one of", changed(moves=[{"seat": 0}])),
    ("move 0: it needs exactly one of", changed(moves=[{"seat": 0, "play": "2S", "add": 1}])),
    ("move 0: a face must be a whole number", changed(moves=[{"seat": 0, "roll": [1.5]}])),
]


@pytest.mark.parametrize(("cause", "data"), BROKEN, ids=[cause for cause, _ in BROKEN])
def test_a_broken_record_gives_only_an_error_that_names_the_cause(cause, data):
    answer = judge(data)
    assert list(answer) == ["error"]
    assert cause in answer["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_off_anywhere_is_an_error(encoding):
    data = TEXT.encode(encoding)
    for length in range(len(data)):
        assert list(judge(data[:length])) == ["error"]


def spoiled(value, junk):
    """Every copy of a JSON value with one part replaced."""
    yield junk
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: other} for other in spoiled(part, junk))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in spoiled(part, junk))


@pytest.mark.parametrize("junk", [None, True, -1, 10**30, 1.5, "", "\ud800", [[]], {}], ids=ascii)
def test_junk_in_any_place_is_an_error_and_never_a_crash(junk):
    for record in spoiled(RECORD, junk):
        assert judge(json.dumps(record).encode())["error"].encode()
