import json
from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import pytest

from games.rules.cards import write_cards
from games.rules.engine import replay, waiting
from games.rules.events import EventKind
from games.rules.record import read_record, write_record
from games.rules.referee import play_out
from games.rules.snapshot import read_events, read_state, write_events, write_state
from games.rules.view import view_of

from .positions import TABLES, final_war, holding, random_game, trick, with_secrets_shuffled


def games_at(table):
    return [random_game(table, seed) for seed in range(max(1, 40 // max(table.seats, 5)))]


@cache
def steps_at(table):
    return [step for game in games_at(table) for step in replay(game.deal, game.moves)]


def through_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
class TestEveryTable:
    def test_every_card_is_always_in_a_hand_or_a_trick(self, table):
        pack = Counter(table.pack())
        for state, _ in steps_at(table):
            played = chain(state.plays, *(trick.plays for trick in state.tricks))
            assert Counter(chain(*state.hands, (play.card for play in played))) == pack

    def test_points_add_up_to_tricks(self, table):
        for state, _ in steps_at(table):
            assert sum(state.scores.values()) == len(state.tricks)

    def test_somebody_can_move_until_the_game_is_over(self, table):
        for state, _ in steps_at(table):
            assert bool(waiting(state)) == (state.winner is None)

    def test_every_game_ends_after_its_tricks_with_a_leading_suit_the_winner(self, table):
        for end in map(play_out, games_at(table)):
            assert len(end.tricks) == table.tricks
            assert end.scores[end.winner] == max(end.scores.values())

    def test_replaying_the_written_record_gives_the_same_game(self, table):
        ends = [state for state, _ in steps_at(table) if state.winner]
        for game, end in zip(games_at(table), ends, strict=True):
            again = read_record(through_json(write_record(game)))
            assert again == game
            assert play_out(again) == end

    def test_a_stored_state_and_its_events_come_back_the_same(self, table):
        for state, events in steps_at(table)[::3]:
            stored = through_json(write_state(state))
            assert read_state(stored, table, state.teams, state.hands) == state
            assert read_events(through_json(write_events(events))) == events

    def test_no_view_or_snapshot_changes_when_the_secrets_do(self, table):
        random = Random(1)
        changed = 0
        for state, _ in steps_at(table)[::7]:
            seat = random.choice([None, *range(table.seats)])
            other = with_secrets_shuffled(state, seat, random)
            changed += other != state
            assert view_of(other, seat) == view_of(state, seat)
            assert write_state(other) == write_state(state)
        assert changed > 20


def test_the_random_games_reach_every_kind_of_event():
    steps = chain(*map(steps_at, TABLES.values()))
    assert {event.kind for _, events in steps for event in events} == set(EventKind)


def test_a_seat_sees_its_own_suit_partners_and_hand():
    view = view_of(trick("9S 9H 2D 3S 4H 5D", teams="SHDHDS").state, 1)
    assert (view.suit, view.partners, view.hand, view.teams) == ("H", (3,), ((2, "S"),), None)


def test_a_spectator_sees_no_suit_partner_hand_or_option():
    view = view_of(trick("9S 9H 2D 3S").throw("1 2").state, None)
    assert (view.suit, view.partners, view.hand, view.decision) == (None, (), (), None)


def test_all_teams_are_shown_once_the_last_trick_is_decided():
    assert view_of(final_war("SHHS", "SH").state, None).teams == tuple("SHHS")


def test_a_seat_sees_its_hand_by_suit_and_rank():
    view = view_of(holding("KH 3S 2H 10S | 2S 4S 5S 6S").state, 0)
    assert write_cards(view.hand) == "3S 10S 2H KH"


def test_the_choices_of_a_war_are_seen_and_then_kept_with_its_trick():
    added = trick("9S 9H 2D 3S").throw("5 3").choose(2)
    assert view_of(added.state, None).choices == ((0, "add", 2),)
    view = view_of(added.throw("3 1").choose(0).state, None)
    assert (view.choices, view.tricks[0].choices) == ((), ((0, "add", 2), (2, "crown", 0)))
