"""The frames that the server draws: one for every event, each true to its own moment."""

import re
from itertools import chain, pairwise
from random import Random

import pytest

from games.presenters.table.public_table import public_table
from games.presenters.table.show import MOVES_AN_ANSWER
from games.presenters.table.trick_layout import TrickLayout, meaning_of_die
from games.rules.chance import Chance
from games.rules.engine import apply, is_king_war, waiting
from games.rules.moves import Action, SeatMove
from games.rules.state import GameState
from games.rules.table import Table
from games.rules.trick import contenders
from games.rules.view import view_of
from games.selectors.felt import felts, hand_at
from games.selectors.log import LoggedEvent
from games.selectors.state import seats_of, state_of
from games.services import links
from games.services.table import presence, seats
from tests.support.links import screen_key, spectator_key
from tests.support.pages import ACTIONS, forms_of
from tests.support.positions import asked_to, position, won_in_a_final_war
from tests.support.tables import answer, browser_of, finish, fresh, person_at, seed_for, start

HTMX = {"HX-Request": "true"}
TABLES = [
    Table(),
    Table("SH", 1, 1),
    Table("SHD", 3, 2, True, "rotate", "pass", "at_once"),
    Table("SHDC", 3, 2),
    Table("SHDC", 5, 3),
]


def random_game(table, seed):
    """The state after each move, and the log."""
    random = Random(seed)
    chance = Chance(seed_for(seed), ("",) * table.seats)
    states = [GameState.dealt(chance.deal(table))]
    log = []
    while decisions := waiting(state := states[-1]):
        seat, action, choices = random.choice(decisions)
        dice = chance.roll(seat, len(states), six_stands=is_king_war(state))
        value = dice if action is Action.ROLL else random.choice(choices)
        after, events = apply(state, SeatMove(seat, action, value))
        log += (LoggedEvent(len(states) - 1, len(state.tricks), event) for event in events)
        states.append(after)
    return states, log


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.seats} seats")
@pytest.mark.parametrize("seed", range(6))
def test_the_felt_after_each_move_agrees_with_the_rules(table, seed):
    states, log = random_game(table, seed)
    at_the_end = view_of(states[-1], 0)
    at_rest = {felt.moves: felt for felt in felts(at_the_end, log)}
    assert list(at_rest) == list(range(1, len(states)))
    for moves, felt in at_rest.items():
        view = view_of(states[moves], 0)
        assert (felt.scores, felt.awaited) == (view.scores, view.awaited)
        assert (felt.teams or None, felt.winner or None) == (view.teams, view.winner)
        assert hand_at(at_the_end, felt, 0) == view.hand
        if view.plays:
            assert felt.cards == dict(view.plays)
        if view.war:
            assert set(felt.fighters) - felt.out == set(view.war.seats)


@pytest.mark.parametrize("table", TABLES[:3], ids=lambda table: f"{table.seats} seats")
def test_a_felt_is_the_same_whenever_it_is_worked_out(table):
    states, log = random_game(table, 0)
    afterwards = list(felts(view_of(states[-1], None), log))
    for moves in range(1, len(states), 7):
        so_far = [logged for logged in log if logged.move < moves]
        at_the_time = list(felts(view_of(states[moves], None), so_far))
        assert at_the_time == afterwards[: len(at_the_time)]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.seats} seats")
def test_the_trick_has_each_card_once_with_those_that_count_in_front(table):
    states, log = random_game(table, 1)
    names, looks = [""] * table.seats, [None] * table.seats
    at_rest = {felt.moves: felt for felt in felts(view_of(states[-1], 0), log)}
    for moves, felt in at_rest.items():
        view = view_of(states[moves], 0)
        if not view.plays:
            continue
        trick = TrickLayout(felt, names, looks)
        front = [piece for row in trick.front_rows for piece in row]
        ranks = [[one.piece.card.rank for one in row] for row in trick.back_rows]
        behind = [one.piece.seat for row in trick.back_rows for one in row]
        assert sorted([piece.seat for piece in front] + behind) == sorted(dict(view.plays))
        assert list(chain(*ranks)) == sorted(chain(*ranks), reverse=True)
        assert all(upper[-1] > lower[0] for upper, lower in pairwise(ranks))
        counting = view.war.seats if view.war else [play.seat for play in contenders(view.plays)]
        assert {piece.seat for piece in front if not piece.standing} == set(counting)
        assert set(trick.suits) == {dict(view.plays)[seat].suit for seat in counting}
        asked = {"crown": "crowns", "remove": "removes one", "add": "adds one"}
        for seat, action in view.awaited.items():
            assert meaning_of_die(felt, seat) == asked.get(action, "")


def reel(client, game, since, more=""):
    page = client.get(f"/g/{game.code}/poll/?since={since}{more}", headers=HTMX).text
    frames = "".join(re.findall(r"<template.*</template>", page, re.S))
    now = page[page.index('id="stage"') : page.index('id="move"')]
    return frames.replace("<div data-now></div>", now)


def steps(frames):
    found = re.findall(r'data-move="(\d+)"\s+data-cue="(\w+)"', frames)
    return [(int(moves), cue) for moves, cue in found]


@pytest.mark.parametrize("who", ["player", "spectator", "screen"])
def test_a_frame_of_an_earlier_moment_shows_nothing_that_came_later(who):
    game = position(lambda state: len(state.tricks) == 11 and len(state.plays) == 7)
    links.allow_spectators(game, game.host, allowed=True)
    links.allow_screen(game, game.host)
    client = browser_of(game.host if who == "player" else None)
    key = {"player": "", "spectator": spectator_key(game), "screen": screen_key(game)}[who]
    starts = range(game.move_count - MOVES_AN_ANSWER - 1, -1, -MOVES_AN_ANSWER)

    def frames():
        return [reel(client, game, since, f"&rewinds&key={key}") for since in (*starts, 0)]

    at_the_time = frames()
    presence.choose_autopilot(game, person_at(game, 1))
    seats.leave(game, person_at(game, 2))
    finish(game)
    assert frames() == at_the_time
    assert len(at_the_time) > 4
    assert all(map(steps, at_the_time))


def test_a_page_that_asks_again_and_again_gets_every_move_once():
    game = won_in_a_final_war()
    client = browser_of(game.host)
    shown = []
    while more := steps(reel(client, game, shown[-1][0] if shown else 0)):
        shown += more
    assert list(dict.fromkeys(moves for moves, _cue in shown)) == [*range(1, game.move_count + 1)]
    cues = [cue for _moves, cue in shown]
    assert cues.count("point") == 12
    assert cues[cues.index("unmask") - 1 :][:3] == ["point", "unmask", "war"]
    assert cues[-1] == "victory"


def test_a_reader_who_gets_the_seats_after_later_moves_still_has_one_moment():
    game = position(lambda state: len(state.tricks) == 11 and len(state.plays) == 6)
    at_the_time = state_of(game, seats_of(game))
    finish(game)
    assert state_of(game, seats_of(game)) == at_the_time
    assert not public_table(game).is_of_one_moment


def test_a_final_war_has_its_own_heading_and_dice():
    game = position(lambda state: state.war and state.war.rank is None)
    page = browser_of(game.host).get(game.get_absolute_url()).text
    stage = page[page.index('id="stage"') : page.index('id="move"')]
    assert re.search(r"<h2.*>Final war<.*</h2>", stage, re.S)
    assert "die not yet rolled" in stage
    assert "die showing" not in stage


def test_seats_keep_their_places_with_mine_last():
    game = start()
    client = browser_of(game.seats.get(number=3).user)
    for _ in range(20):
        answer(game)
        page = client.get(game.get_absolute_url()).text
        assert re.findall(r'id="seat-(\d)"', page) == list("45670123")
        assert re.findall(r'data-move="(\d+)"', page) == [str(fresh(game).move_count)]


def test_frames_hold_no_controls_and_no_section_numbers():
    game = asked_to("crown", after_tricks=2)
    frames = reel(browser_of(game.host), game, 0, "&rewinds=1")
    assert steps(frames)[0] == (0, "deal")
    assert forms_of(frames) == []
    assert not any(f'name="{action}"' in frames for action in ACTIONS)
    assert "§" not in frames


@pytest.mark.parametrize("since", ["", "x", "-1", "9999", "9" * 40])
def test_a_page_that_names_no_move_of_this_game_gets_the_table_as_it_is(since):
    game = asked_to("roll")
    page = browser_of(game.host).get(f"/g/{game.code}/poll/?since={since}", headers=HTMX)
    assert steps(page.text) == [(game.move_count, "war")]
