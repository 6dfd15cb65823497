"""Beat's timing, a system clock that steps back, and a site that is off while a table closes."""

from datetime import timedelta

import pytest
from celery.beat import Scheduler
from django.utils import timezone

from accounts.common.limits import MINUTE, Limit
from config.celery import app
from games.models import Pace
from games.services import presence, sweep
from games.services.changes import changing
from tests.support.tables import awaited, deliver, fresh, start, work

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


@pytest.mark.stack
def test_timeouts_and_notices_go_on_when_the_clock_steps_back(clock, smtp, client):
    sweep.record_heartbeat(timezone.now())
    game = start(pace=Pace.LIVE)
    turn = awaited(game).deadline - timezone.now()
    clock.shift(-HOUR)
    assert client.get("/health").status_code == 503
    for _sweep in range(2):
        sweep.record_heartbeat(timezone.now())
    assert awaited(game).deadline - timezone.now() == turn
    deliver()
    assert smtp.mails
    assert client.get("/health").status_code == 200
    clock.shift(turn)
    work()
    assert game.moves.first().by == "stand_in"


def test_beat_and_the_rate_limits_do_not_wait_for_a_clock_that_has_stepped_back(clock):
    before = timezone.now()
    limit = Limit("once", 1, MINUTE)
    assert [limit.allows("me"), limit.allows("me")] == [True, False]
    every_second = app.conf.beat_schedule["sweep"]["schedule"]
    assert not every_second.is_due(before).is_due
    clock.shift(-HOUR)
    assert every_second.is_due(before).is_due
    assert limit.allows("me")


def test_beat_does_not_wake_before_a_task_is_due(clock):
    every_second = app.conf.beat_schedule["sweep"]["schedule"]
    last_run_at = timezone.now()
    sleep = Scheduler(app, lazy=True).adjust(every_second.is_due(last_run_at).next)
    clock.shift(sleep)
    assert every_second.is_due(last_run_at).is_due


@pytest.fixture
def closing(clock, smtp):
    game = start(pace=Pace.NO_LIMIT)
    with changing(game) as locked:
        presence.warn_of_closing(locked, list(locked.seats.all()))
    return game


@pytest.mark.stack
def test_the_countdown_to_closing_gets_an_outage_back(clock, closing):
    deliver()
    clock.shift(DAY)
    sweep.record_heartbeat(timezone.now())
    left = fresh(closing).idle_at - timezone.now()
    clock.shift(4 * DAY)
    sweep.record_heartbeat(timezone.now())
    work()
    assert fresh(closing).idle_at - timezone.now() == left == 2 * DAY
    clock.shift(left)
    work()
    assert fresh(closing).status == "cancelled"


def test_a_table_does_not_close_while_the_mail_server_holds_its_warning_up(clock, smtp, closing):
    smtp.stop()
    clock.shift(3 * DAY)
    work()
    assert fresh(closing).is_running
