"""Being away until a date."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Delivery
from games.models import Pace, Seat
from games.rules.table import Table
from games.services.audit import audit
from games.services.lobby import tables
from games.services.table import presence
from tests.support.pages import text_of
from tests.support.tables import (
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    open_lobby,
    person_at,
    start,
    work,
)

# The clock stands at noon on 11 January 2027.
BACK = "2027-01-15"

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def go_away(user, until=BACK):
    return browser_of(user).post("/me/away/", {"until": until}, follow=True)


def presences(user):
    return list(user.seats.order_by("game").values_list("presence", flat=True))


@pytest.mark.stack
def test_all_my_tables_see_it_and_play_on_and_i_get_my_seats_back(clock):
    game = start(pace=Pace.NO_LIMIT)
    me = awaited(game).seat.user
    other = start([guest(), me], Table("SH", 1, 1), pace=Pace.NO_LIMIT)
    assert "You are away until 15 Jan 2027" in text_of(go_away(me))
    assert "away until 15 Jan" in browser_of(other.host).get(other.get_absolute_url()).text
    work()
    assert game.moves.first().by == "stand_in"
    clock.shift(timedelta(days=3))
    work()
    assert presences(me) == ["away", "away"]
    clock.shift(timedelta(hours=12))
    work()
    assert presences(me) == ["present", "present"]
    assert f"{me} is back" in text_of(browser_of(me).get(game.get_absolute_url()))
    assert "You are away" not in text_of(browser_of(me).get("/games/"))
    assert audit(game, rebuild=False).faults == []


def test_coming_back_early_leaves_an_autopilot_that_i_chose():
    me = guest()
    chosen, _other = start([me, guest()]), start([me, guest()])
    presence.choose_autopilot(chosen, me)
    go_away(me)
    browser_of(me).post("/me/away/", {"back": 1})
    assert presences(me) == ["autopilot", "present"]
    assert not Seat.objects.exclude(away_until=None).exists()


def test_taking_one_seat_back_leaves_me_away_from_the_others():
    me = guest()
    first, _second = start([me, guest()]), start([me, guest()])
    go_away(me)
    presence.come_back(first, me)
    assert presences(me) == ["present", "away"]


def test_a_table_that_is_dealt_while_i_am_away_does_not_wait_for_me():
    me = guest()
    earlier = open_lobby(me, Table("SH", 1, 1))
    go_away(me)
    tables.sit_down(earlier, guest())
    start([guest(), me])
    start([guest(), me], pace=Pace.LIVE)
    browser_of(me).post("/practice/")
    assert presences(me) == ["away", "away", "present", "present"]
    assert Delivery.objects.filter(kind="turn", destination__user=me).count() <= 1


def test_a_seat_that_i_had_lost_to_missed_turns_comes_back_too(clock):
    game = start()
    me = person_at(game, 3)
    me.seats.update(presence="missed", misses=2)
    go_away(me, "2027-01-12")
    clock.shift(timedelta(hours=13))
    work()
    assert list(me.seats.values_list("presence", "misses")) == [("present", 0)]


@pytest.mark.parametrize("until", ["2027-01-11", "2028-01-13", "9999-12-31", "soon"])
def test_a_day_that_makes_no_sense_is_refused_and_comes_back(until):
    me = start().host
    page = go_away(me, until)
    assert f'value="{until}"' in page.text
    assert "errorlist" in page.text
    assert presences(me) == ["present"]


def test_a_deserted_game_stands_still_until_i_am_back(clock):
    game = start(2, Table("SH", 1, 1))
    while not fresh(game).is_waiting:
        deliver()
        clock.shift(timedelta(days=1))
        work()
    moves = fresh(game).move_count
    go_away(game.host, "2027-02-01")
    while timezone.now().month == 1:
        work()
        assert (fresh(game).is_running, fresh(game).move_count) == (True, moves)
        clock.shift(timedelta(days=1))
    work()
    assert presences(game.host) == ["present"]
    assert not fresh(game).closes_at
