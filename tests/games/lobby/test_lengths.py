"""The three lengths of game, and how long a roll may wait."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Delivery
from games.models import Game, Pace, RollWait
from games.services.audit import audit
from games.services.groups import next_game
from tests.support.pages import text_of
from tests.support.positions import finished, mid_war
from tests.support.tables import (
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    finish,
    guest,
    prompts,
    start,
    work,
)

HOUR = timedelta(hours=1)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("form", "pace", "roll_wait", "tricks"),
    [
        ({"length": "tonight"}, Pace.LIVE, "turn", 12),
        ({"length": "days"}, Pace.DAY, "hour", 12),
        ({"length": "short"}, Pace.DAY, "hour", 6),
        ({"length": "short", "pace": 0, "roll_wait": "none", "decks": 3}, 0, "none", 18),
        ({"length": "short", "players": 4, "table": "4x1"}, Pace.DAY, "hour", 12),
    ],
)
def test_a_length_sets_what_is_not_set_under_more(form, pace, roll_wait, tricks):
    browser_of(guest()).post("/new/", {"length": "days", "players": 8, **form})
    game = Game.objects.get()
    assert (game.pace, game.roll_wait, game.table.tricks) == (pace, roll_wait, tricks)


@pytest.mark.parametrize("form", [{"length": "forever"}, {"roll_wait": "a week"}])
def test_an_unknown_length_or_wait_opens_nothing(form):
    page = browser_of(guest()).post(
        "/new/", {"length": "days", "players": 8, "title": "Blåbær", **form}
    )
    assert "valid choice" in page.text
    assert "Blåbær" in page.text
    assert not Game.objects.exists()


def test_each_length_shows_its_time_for_the_number_of_players(client):
    eight = text_of(client.get("/new/", {"players": 8}))
    four = text_of(client.get("/new/", {"players": 4, "table": "4x1"}))
    assert eight.count("if all are called only when it matters") == 2
    assert "Live. It takes about 20 minutes." in eight
    assert "About 10 days, or 2 days if all are called" in eight
    assert "can’t be shorter" in four


@pytest.mark.parametrize("own", [{"pace": Pace.NO_LIMIT}, {"roll_wait": RollWait.TURN}])
def test_the_times_own_up_to_a_pace_or_wait_of_the_hosts_own(client, own):
    assert "don’t allow for" not in text_of(client.get("/new/", {"players": 8}))
    assert "don’t allow for" in text_of(client.get("/new/", {"players": 8, **own}))


@pytest.mark.parametrize("fewer", [{"length": "short"}, {"decks": 1}])
def test_a_table_with_other_decks_is_not_called_the_usual(client, fewer):
    assert "the usual</em>" in client.get("/new/", {"players": 8}).text
    assert "the usual</em>" not in client.get("/new/", {"players": 8, **fewer}).text


@pytest.mark.parametrize("wait", [RollWait.HOUR, RollWait.TURN, ""])
def test_the_table_says_when_a_die_will_be_rolled_for_me(wait):
    game = mid_war(roll_wait=wait, pace=Pace.DAY)
    page = browser_of(prompts(game)[0].seat.user).get(game.get_absolute_url())
    assert ("or it rolls itself" in text_of(page)) == bool(wait)


def test_a_rematch_keeps_the_wait():
    game = finished(roll_wait=RollWait.HOUR)
    assert next_game.play_again(game, game.host, "").roll_wait == RollWait.HOUR


@pytest.mark.stack
@pytest.mark.parametrize("pace", [Pace.DAY, Pace.NO_LIMIT])
def test_a_roll_waits_an_hour_is_told_with_the_time_and_is_no_missed_turn(clock, smtp, pace):
    game = mid_war(roll_wait=RollWait.HOUR, pace=pace)
    rollers = prompts(game)
    assert {prompt.deadline for prompt in rollers} == {timezone.now() + HOUR}
    deliver()
    mail = smtp.to(address_of(rollers[0].seat.user))[-1]
    assert "needs your roll" in mail.subject
    assert "it is rolled for you" in mail.text
    clock.shift(HOUR)
    work()
    assert game.moves.filter(action="roll", by="stand_in").count() == len(rollers)
    assert not game.seats.exclude(misses=0).exists()
    assert not Delivery.objects.filter(kind="warning").exists()


@pytest.mark.parametrize(("roll_wait", "misses"), [("", 1), (RollWait.TURN, 0)])
def test_a_roll_that_waits_a_whole_turn_is_missed_only_in_a_game_with_no_setting(
    clock, roll_wait, misses
):
    game = mid_war(roll_wait=roll_wait)
    seat = awaited(game).seat
    deliver()
    clock.shift(23 * HOUR)
    work()
    assert not game.moves.filter(action="roll").exists()
    clock.shift(HOUR)
    work()
    assert game.seats.get(pk=seat.pk).misses == misses


def test_a_card_still_has_its_whole_turn_where_rolls_wait_an_hour(clock):
    game = start(roll_wait=RollWait.HOUR)
    answer(game)
    assert awaited(game).deadline == timezone.now() + 24 * HOUR


def test_dice_that_are_rolled_at_once_ask_nobody():
    game = finish(start(roll_wait=RollWait.NONE))
    assert set(game.moves.filter(action="roll").values_list("by", flat=True)) == {"forced"}
    assert audit(game, rebuild=False).faults == []
