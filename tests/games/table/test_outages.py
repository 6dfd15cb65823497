"""Time in which nobody could move is given back, and a system clock that steps costs none."""

from datetime import timedelta

import pytest
from celery.beat import Scheduler
from django.core.cache import caches
from django.db import connection
from django.utils import timezone

from accounts.common.limits import MINUTE, Limit
from config.celery import app
from games.models import Heartbeat, Pace
from games.rules.table import Table
from games.selectors import health
from games.services import sweep
from games.services.changes import changing
from games.services.lobby import tables
from games.services.table import closing as countdown
from games.services.table import roll_call
from tests.support.tables import address_of, awaited, deliver, fresh, guest, open_lobby, start, work

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


@pytest.mark.stack
def test_timeouts_and_notices_go_on_when_the_clock_steps_back(clock, smtp, client):
    sweep.count_the_clocks()
    game = start(pace=Pace.LIVE)
    turn = awaited(game).deadline - timezone.now()
    clock.shift(-HOUR)
    assert client.get("/health").status_code == 503
    for _sweep in range(2):
        sweep.count_the_clocks()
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
        countdown.warn_unless_somebody_returns(locked, list(locked.seats.all()))
    return game


@pytest.mark.stack
def test_the_countdown_to_closing_gets_an_outage_back(clock, closing):
    deliver()
    clock.shift(DAY)
    sweep.count_the_clocks()
    left = fresh(closing).closes_at - timezone.now()
    clock.shift(4 * DAY)
    sweep.count_the_clocks()
    work()
    assert fresh(closing).closes_at - timezone.now() == left == 2 * DAY
    clock.shift(left)
    work()
    assert fresh(closing).status == "cancelled"


def test_a_table_does_not_close_while_the_mail_server_holds_its_warning_up(clock, smtp, closing):
    smtp.stop()
    clock.shift(3 * DAY)
    work()
    assert fresh(closing).is_running


def run_for(clock, seconds):
    """Let the site run, with a sweep each second."""
    for _second in range(seconds):
        clock.shift(1)
        work(until=sweep.count_the_clocks())


@pytest.fixture
def live(clock):
    """A live game with 15 seconds of its first turn left."""
    game = start(2, Table("SH", 1, 1), pace=Pace.LIVE)
    clock.shift(40)
    sweep.count_the_clocks()
    run_for(clock, 5)
    assert time_left(game) == 15
    return game


def time_left(game):
    return (awaited(game).deadline - timezone.now()).total_seconds()


@pytest.mark.stack
def test_a_site_that_runs_gives_nothing_and_times_out_to_the_second(clock, live):
    run_for(clock, 14)
    assert not live.moves.exists()
    run_for(clock, 1)
    assert live.moves.exists()


@pytest.mark.stack
@pytest.mark.parametrize("seconds", [4, 18, 600])
@pytest.mark.parametrize("is_restarted", [False, True])
def test_any_stop_is_given_back(clock, live, seconds, is_restarted):
    clock.shift(seconds)
    if is_restarted:
        caches["local"].clear()
    work(until=sweep.count_the_clocks())
    assert not live.moves.exists()
    assert 15 <= time_left(live) <= (25 if is_restarted else 15)


def test_a_restore_gives_back_the_time_since_its_backup(clock):
    sweep.count_the_clocks()
    in_backup = Heartbeat.objects.get()
    game = start(2, Table("SH", 1, 1), pace=Pace.LIVE)
    prompt = awaited(game)
    run_for(clock, 30)
    in_backup.save()
    prompt.save()
    sweep.count_the_clocks()
    assert time_left(game) == 60


def test_a_full_disk_is_named_and_stops_the_clocks(clock, live, client, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's disk is not the site's")
    with monkeypatch.context() as patch:
        patch.setattr(health, "LEAST_ROOM", 10**18)
        run_for(clock, 30)
        answer = client.get("/health")
        assert (answer.status_code, live.moves.count()) == (503, 0)
        assert "The disk is full" in answer.json()["problems"][0]
    sweep.count_the_clocks()
    assert time_left(live) == 15


@pytest.mark.stack
def test_the_clocks_stop_while_a_worker_runs_with_no_web_process(clock, live, settings):
    settings.REDIS_URL = settings.REDIS_URL or "redis://127.0.0.1"
    Heartbeat.objects.update(web_seen_at=timezone.now())
    run_for(clock, 30)
    assert not live.moves.exists()
    Heartbeat.objects.update(web_seen_at=timezone.now())
    sweep.count_the_clocks()
    assert time_left(live) == 15


def test_a_roll_call_gets_an_outage_back_and_tells_its_new_end(clock, smtp):
    game = open_lobby(table=Table("SH", 1, 1), pace=Pace.LIVE)
    clock.shift(HOUR)
    tables.sit_down(game, guest())
    sweep.count_the_clocks()
    deliver()
    clock.shift(roll_call.WAIT)
    work(until=sweep.count_the_clocks())
    assert fresh(game).phase == "roll_call"
    assert "they start without you Mon 11 Jan, 13:20" in smtp.to(address_of(game.host))[-1].text


@pytest.mark.parametrize(("seconds", "mails"), [(30, 0), (3600, 1)])
def test_a_deadline_that_an_outage_moves_far_is_told(clock, smtp, seconds, mails):
    start()
    sweep.count_the_clocks()
    deliver()
    clock.shift(seconds)
    work(until=sweep.count_the_clocks())
    assert sum("new deadline" in mail.subject for mail in smtp.mails) == mails
