"""A live game that filled slowly asks whether everyone is there."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.common.errors import NotAllowed
from games.models import Pace
from games.rules.table import Table
from games.services.changes import changing
from games.services.lobby import seating, tables, terms
from games.services.table import presence, prompts, seats
from games.services.table.roll_call import WAIT
from tests.support.tables import (
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    open_lobby,
    start,
    work,
)

THREE = Table("SHD", 1, 1)
MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)


@pytest.fixture
def people():
    return guest("Kari"), guest("Ola"), guest("Åse")


@pytest.fixture
def game(clock, people):
    """Kari and Ola sat down an hour before Åse."""
    return filled_slowly(clock, people, Pace.LIVE)


def filled_slowly(clock, people, pace):
    game = open_lobby(people[0], THREE, pace=pace)
    tables.sit_down(game, people[1])
    clock.shift(HOUR)
    tables.sit_down(game, people[2])
    return fresh(game)


def called(game):
    return [seat.name for seat in game.seats.filter(presence="called")]


def on_autopilot(game):
    return [seat.name for seat in game.seats.all() if seat.has_stand_in]


def tap(game, user, **data):
    return browser_of(user).post(f"/g/{game.code}/here/", data, follow=True)


def test_a_game_that_filled_at_once_or_is_not_live_asks_nobody(clock, people):
    for game in (start(3, THREE, pace=Pace.LIVE), filled_slowly(clock, people, Pace.DAY)):
        assert game.is_playing
        assert awaited(game).deadline


def test_the_clocks_run_once_everyone_has_tapped(game, people, clock, smtp):
    kari, ola, ase = people
    assert "No answer yet from Kari and Ola." in browser_of(ase).get(game.get_absolute_url()).text
    tap(game, kari)
    clock.shift(5 * MINUTE)
    work()
    asked = [
        any("Are you there?" in mail.subject for mail in smtp.to(address_of(person)))
        for person in people
    ]
    assert asked == [False, True, False]
    assert (game.moves.count(), awaited(game).deadline) == (0, None)
    assert "Is everyone here?" not in tap(game, ola).text
    assert awaited(game).deadline == timezone.now() + MINUTE
    assert fresh(game).roll_call_until is None


def test_somebody_seated_while_absent_is_asked_but_not_the_host_who_starts(clock, people):
    game = open_lobby(people[0], pace=Pace.LIVE)
    clock.shift(HOUR)
    with changing(game) as locked:
        seating.add_person(locked, people[1], None)
    terms.start_with_those_here(game, people[0])
    assert called(game) == ["Ola"]


def test_a_move_counts_as_being_here(game):
    for _move in range(3):
        answer(game)
    assert fresh(game).is_playing
    assert awaited(game).deadline


def test_only_the_host_starts_without_the_rest_who_miss_no_turn(game, people, clock, smtp):
    kari, ola, ase = people
    with pytest.raises(NotAllowed):
        presence.start_without_the_rest(game, ase)
    deliver()
    tap(game, kari, without="1")
    assert (fresh(game).phase, on_autopilot(game)) == ("playing", ["Ola"])
    assert not game.seats.filter(misses__gt=0).exists()
    clock.shift(MINUTE)
    deliver()
    assert any("started without you" in mail.subject for mail in smtp.to(address_of(ola)))
    tap(game, ola)
    assert on_autopilot(game) == []


@pytest.mark.stack
def test_it_ends_by_itself_and_whoever_is_there_becomes_the_host(game, people, clock):
    clock.shift(WAIT)
    work()
    game = fresh(game)
    assert (game.phase, on_autopilot(game), game.host) == ("playing", ["Kari", "Ola"], people[2])
    assert not game.seats.filter(misses__gt=0).exists()


def test_with_nobody_there_the_wait_begins_at_the_first_answer(clock, people):
    game = open_lobby(people[0], pace=Pace.LIVE)
    tables.sit_down(game, people[1])
    terms.set_start(game, people[0], timezone.now() + HOUR)
    for _hour in range(2):
        clock.shift(HOUR)
        work()
    assert (called(game), on_autopilot(game)) == (["Kari", "Ola"], [])
    assert not awaited(game).deadline
    assert fresh(game).idle_at
    tap(game, people[1])
    assert fresh(game).roll_call_until == timezone.now() + WAIT


def test_a_table_that_fills_early_waits_until_its_set_time(clock, people):
    game = open_lobby(people[0], Table("SH", 1, 1), pace=Pace.LIVE)
    promised = timezone.now() + 5 * HOUR
    terms.set_start(game, people[0], promised)
    clock.shift(HOUR)
    tables.sit_down(game, people[1])
    assert fresh(game).roll_call_until == promised + WAIT


def test_at_a_set_time_everybody_is_called_however_lately_they_sat_down(clock, people):
    game = open_lobby(people[0], pace=Pace.LIVE)
    tables.sit_down(game, people[1])
    terms.set_start(game, people[0], timezone.now() + WAIT / 5)
    clock.shift(WAIT / 5)
    work()
    assert game.seats.filter(presence="called").count() == 2


def test_a_pause_neither_ends_it_nor_is_ended_by_it(game, people, clock):
    for paused in (True, False):
        prompts.set_paused(game, people[0], paused=paused)
        assert awaited(game).deadline is None
    prompts.set_paused(game, people[0], paused=True)
    clock.shift(WAIT)
    work()
    assert (on_autopilot(game), awaited(game).deadline) == ([], None)
    prompts.set_paused(game, people[0], paused=False)
    assert (fresh(game).phase, fresh(game).roll_call_until) == ("roll_call", timezone.now() + WAIT)


def test_it_does_not_wait_for_somebody_who_has_left(game, people):
    tap(game, people[0])
    seats.leave(game, people[1])
    assert fresh(game).is_playing
