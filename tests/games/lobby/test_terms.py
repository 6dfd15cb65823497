"""Changing a lobby, and starting it before it is full."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.common.edits import values_of
from accounts.common.errors import NotAllowed, Refused
from games.forms.terms import TermsForm
from games.lengths import resized
from games.models import Game, Pace, Terms
from games.rules.chance import Chance
from games.rules.table import Table
from games.selectors.state import deal_of, seats_of
from games.services import sweep
from games.services.changes import changing
from games.services.lobby import seating, tables, terms
from games.services.table import ending
from tests.support.positions import finished
from tests.support.tables import (
    NAMES,
    address_of,
    browser_of,
    deliver,
    fill_with_bots,
    fresh,
    guest,
    open_lobby,
    work,
)

FOUR = Table("SHDC", 1, 1)
SIX = Table("SHD", 2, 2)
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)


def lobby_of(people, table=None, **options):
    game = open_lobby(guest(), table, contribution="a0", **options)
    for number in range(1, people):
        tables.sit_down(game, guest(NAMES[number]), f"a{number}")
    return fresh(game)


def change(game, table, players=None, pace=Pace.DAY):
    terms.change(
        game, game.host, replace(game.terms, table=table, pace=pace), players or table.seats
    )
    return fresh(game)


def friend_at(game):
    return game.seats.get(name="Ola").user


def page_for(user, game):
    return " ".join(browser_of(user).get(game.get_absolute_url()).text.split())


def post(game, route, **data):
    return browser_of(game.host).post(f"/g/{game.code}/{route}/", data)


def test_the_host_changes_size_pace_and_house_rules_and_a_friend_sees_it():
    game = lobby_of(2)
    assert "The host has changed" not in page_for(friend_at(game), game)
    post(game, "terms", players=5, length="tonight", rotate="on")
    game = fresh(game)
    assert (game.table, game.size, game.pace) == (replace(SIX, lead="rotate"), 6, Pace.LIVE)
    assert game.seats.exclude(bot="").count() == 1
    assert "The host has changed the table" in page_for(friend_at(game), game)
    assert "The host has changed" not in page_for(tables.sit_down(game, guest("Pål")).user, game)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (Table(), {}),
        (Table(), {"bots": 3, "pace": Pace.LIVE, "roll_wait": "none"}),
        (Table(decks=1, lead="rotate"), {"bots": 4, "roll_wait": "hour"}),
        (Table("SH", 4, 5), {"pace": Pace.NO_LIMIT, "roll_wait": "turn"}),
    ],
)
def test_the_form_as_it_is_drawn_changes_nothing(table, options):
    game = lobby_of(2, table, **options)
    form = TermsForm(game=game, players=table.seats - options.get("bots", 0), typed={})
    assert post(game, "terms", **values_of(form)).status_code == 302
    assert fresh(game).version == game.version


def test_a_size_below_those_seated_is_refused_and_what_was_typed_stays():
    game = lobby_of(5)
    answer = post(game, "terms", length="days", players=4, decks=7)
    assert answer.status_code == 409
    assert "5 people are seated already" in answer.text
    assert 'value="7"' in answer.text
    assert fresh(game).version == game.version


@pytest.mark.stack
def test_a_change_keeps_the_seed_and_each_persons_randomness_and_look():
    game = lobby_of(4, bots=3)
    before = {seat.user_id: (seat.contribution, seat.look) for seat in game.seats.filter(bot="")}
    dealt = change(change(game, Table("SHDC", 4, 4), players=13), FOUR)
    seats = seats_of(dealt)
    assert [seat.number for seat in seats] == [0, 1, 2, 3]
    assert {seat.user_id: (seat.contribution, seat.look) for seat in seats} == before
    assert deal_of(dealt, seats) == Chance(game.seed, ("a0", "a1", "a2", "a3")).deal(FOUR)


@pytest.mark.parametrize(
    "act",
    [
        lambda game, by: terms.change(game, by, Terms(SIX, pace=0), 6),
        lambda game, by: terms.set_start(game, by, timezone.now() + DAY),
        terms.start_with_those_here,
    ],
)
def test_only_the_host_can_and_only_until_the_deal(act):
    game = lobby_of(2)
    with pytest.raises(NotAllowed):
        act(game, friend_at(game))
    fill_with_bots(game)
    with pytest.raises(Refused, match="has started"):
        act(game, game.host)


def test_a_host_who_fiddles_sends_one_notice_with_the_last_terms(clock, smtp):
    game = lobby_of(2)
    address = address_of(friend_at(game))
    for pace in (Pace.HOUR, Pace.LIVE, Pace.DAYS):
        change(game, SIX, pace=pace)
        deliver()
    clock.shift(3 * MINUTE)
    deliver()
    (mail,) = smtp.to(address)
    assert "Three days a turn" in mail.text
    for pace in (Pace.LIVE, Pace.HOUR) * 4:
        change(game, SIX, pace=pace)
        clock.shift(3 * MINUTE)
        deliver()
    assert len(smtp.to(address)) == 1
    clock.shift(7 * MINUTE)
    deliver()
    assert "An hour a turn" in smtp.to(address)[1].text
    assert not smtp.to(address_of(game.host))


@pytest.mark.parametrize(
    ("people", "planned", "best"),
    [
        (5, Table(), SIX),
        (6, Table(lead="rotate"), replace(SIX, lead="rotate")),
        (5, Table(decks=1), replace(SIX, decks=1)),
        (4, Table(decks=1), replace(SIX, decks=1)),
        (8, Table("SH", 4, 3), Table("SH", 4, 3)),
        (1, Table(), SIX),
    ],
)
def test_the_best_table_keeps_the_house_rules_and_the_length(people, planned, best):
    assert resized(Terms(planned), people).table == best


def test_the_button_deals_the_table_that_it_names():
    game = lobby_of(5, bots=2, bot_level="easy")
    assert "3 teams of 2, 2 decks, 12 tricks, with 1 bot" in page_for(game.host, game)
    post(game, "start")
    game = fresh(game)
    assert (game.is_running, game.table) == (True, SIX)
    assert [seat.bot for seat in game.seats.exclude(bot="")] == ["easy"]


def test_the_lobby_says_whose_randomness_is_missing():
    game = lobby_of(2)
    assert "No randomness" not in page_for(game.host, game)
    absent = guest("Åse")
    with changing(game) as locked:
        seating.add_person(locked, absent, None)
    page = page_for(absent, game)
    assert "No randomness came from Åse." in page
    assert "but not that the site didn’t pick it" in page


def test_a_finished_game_says_what_missing_randomness_leaves_unproved():
    game = finished()
    story = browser_of(game.host).get(f"/g/{game.code}/story/")
    assert "Nobody added randomness" in story.text


@pytest.mark.stack
def test_a_lobby_starts_at_the_time_set_in_the_hosts_zone(clock):
    game = open_lobby(guest(time_zone="Europe/Oslo"))
    friend = tables.sit_down(game, guest("Ola", time_zone="UTC")).user
    post(game, "terms", starts_at="2027-02-05T20:00")
    assert "The game starts Fri 5 Feb, 19:00 UTC" in page_for(friend, game)
    clock.move_to(datetime(2027, 2, 5, 18, 59, tzinfo=UTC))
    work()
    assert (fresh(game).in_lobby, fresh(game).closes_at) == (True, None)
    clock.shift(MINUTE)
    work()
    game = fresh(game)
    assert (game.is_running, game.size, game.starts_at) == (True, 6, None)
    assert game.idle_at == timezone.now() + 30 * DAY


@pytest.mark.parametrize(
    "typed", ["2027-01-11T11:00", "2027-03-01T12:00", "0001-01-01T00:00", "9999-12-31T23:59", "x"]
)
def test_a_time_outside_the_limits_is_refused(clock, typed):
    game = lobby_of(1)
    answer = post(game, "terms", starts_at=typed)
    assert answer.status_code == 400
    assert f'value="{typed}"' in answer.text
    assert fresh(game).starts_at is None


def test_a_set_time_can_be_taken_back(clock):
    game = lobby_of(2)
    terms.set_start(game, game.host, timezone.now() + DAY)
    post(game, "terms", starts_at="")
    clock.shift(2 * DAY)
    work()
    assert fresh(game).in_lobby


def test_one_person_alone_is_told_that_the_time_passed(clock, smtp):
    game = lobby_of(1)
    terms.set_start(game, game.host, timezone.now() + DAY)
    for wait in (DAY, 3 * MINUTE):
        clock.shift(wait)
        work()
    assert (fresh(game).in_lobby, fresh(game).starts_at) == (True, None)
    assert "too few had sat down" in page_for(game.host, game)
    (mail,) = smtp.to(address_of(game.host))
    assert "too few had sat down" in mail.text


def test_a_cancelled_lobby_is_not_dealt_and_the_sweep_lets_go_of_it(clock):
    game = lobby_of(2)
    terms.set_start(game, game.host, timezone.now() + DAY)
    ending.cancel(game, game.host)
    sweep.settle_due(timezone.now() + DAY)
    assert (fresh(game).status, fresh(game).starts_at) == (Game.Status.CANCELLED, None)


def test_the_kind_of_bot_is_a_term_that_also_changes_the_bots_who_are_seated():
    game = open_lobby(guest(), SIX, bots=2)
    form = TermsForm(game=game, players=4, typed={})
    assert post(game, "terms", **values_of(form) | {"bot_level": "easy"}).status_code == 302
    assert list(game.seats.exclude(bot="").values_list("bot", flat=True)) == ["easy", "easy"]
    assert "Easy bots" in page_for(game.host, game)


def test_the_table_that_the_host_planned_can_be_dealt_with_bots():
    game = lobby_of(3, Table())
    assert 'name="table" value="4x2"' in page_for(game.host, game)
    post(game, "start", table="4x2")
    assert (fresh(game).is_running, fresh(game).table) == (True, Table())


@pytest.mark.parametrize(("planned", "dealt"), [(Table("SH", 2, 1), 4), (Table(), 6)])
def test_those_here_get_the_planned_table_unless_the_usual_needs_fewer_bots(planned, dealt):
    game = lobby_of(3, planned)
    post(game, "start")
    assert fresh(game).size == dealt
