"""What an outage or a refused mail does to a turn's clock and to the site's health."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.utils import timezone

from accounts.delivery import outbox
from accounts.models import Delivery
from games.models import Heartbeat, Pace
from games.services import sweep
from tests.support.clocks import pause, sleepers
from tests.support.tables import awaited, deliver, start, work

HOUR = timedelta(hours=1)

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.stack
def test_after_a_day_with_no_worker_health_has_said_so_and_nobody_times_out(clock, client):
    sweep.sweep()
    assert client.get("/health").status_code == 200
    game = start()
    clock.shift(25 * HOUR)
    silent, growing = client.get("/health").json()["problems"]
    assert "worker is silent" in silent
    assert "outbox is growing" in growing
    assert client.get("/healthz").status_code == 200
    silent_since = Heartbeat.objects.get().seen_at
    sweep.sweep()
    # As if the worker had died after giving the time back, but before noting that.
    Heartbeat.objects.update(seen_at=silent_since, counted_until=silent_since)
    sweep.sweep()
    work()
    assert awaited(game).deadline == timezone.now() + 24 * HOUR
    assert client.get("/health").status_code == 200
    clock.shift(24 * HOUR)
    work()
    assert game.moves.count() == 1


@pytest.mark.stack
def test_a_notice_that_the_mail_server_held_up_is_made_up_for(clock, smtp):
    game = start()
    smtp.refuse["DATA"] = "451 Later"
    work()
    clock.shift(20 * HOUR)
    smtp.refuse.clear()
    work()
    told_at = timezone.now()
    clock.shift(4 * HOUR)
    work()
    assert awaited(game).deadline == told_at + 24 * HOUR
    clock.shift(20 * HOUR)
    work()
    assert game.moves.count() == 1


def test_no_time_is_given_back_for_a_notice_that_was_not_wanted(clock):
    game = start()
    deadline = awaited(game).deadline
    game.seats.update(muted=True)
    clock.shift(HOUR)
    deliver()
    assert awaited(game).deadline == deadline


@pytest.mark.stack
def test_a_full_mailbox_holds_the_table_up_for_one_turn_at_most(clock, smtp):
    game = start(pace=Pace.HOUR)
    smtp.refuse["RCPT"] = "452 Mailbox full"
    for _ in range(3):
        work()
        clock.shift(HOUR)
    assert game.moves.count() == 1


def test_a_late_mail_comes_alone_names_the_true_deadline_and_is_followed_by_a_warning(clock, smtp):
    game = start()
    Delivery.objects.filter(kind="started").delete()
    smtp.stop()
    for _ in range(75):
        work()
        clock.shift(HOUR)
    smtp.start()
    for _ in range(24):
        work()
        clock.shift(HOUR)
    assert not game.moves.exists()
    turn, warning = smtp.mails
    assert (turn.subject[:9], warning.subject[:22]) == ("Your turn", "Your time is nearly up")
    assert all("until Fri 15 Jan, 15:00" in mail.text for mail in smtp.mails)
    work()
    assert game.moves.count() == 1


@pytest.mark.stack
@pytest.mark.parametrize("pace", [Pace.DAYS, Pace.NO_LIMIT])
def test_after_an_outage_no_reminder_comes_along_with_the_first_notice(clock, smtp, pace):
    sweep.sweep()
    start(pace=pace)
    Delivery.objects.filter(kind="started").delete()
    clock.shift(25 * HOUR)
    sweep.sweep()
    work()
    assert [mail.subject for mail in smtp.mails] == ["Your turn · Fredagsspill"]


@pytest.mark.parametrize(
    ("asked", "hours_down", "told"),
    [(time(14, 10), 10, time(6, 10)), (time(13, 50), 12, time(6, 50))],
)
def test_a_late_notice_waits_for_the_morning_and_leaves_a_whole_turn(
    clock, smtp, asked, hours_down, told
):
    clock.move_to(datetime.combine(date(2027, 1, 11), asked, UTC))
    game = start(pace=Pace.HOURS)
    sleepers(game)
    smtp.stop()
    for hour in range(18):
        if hour == hours_down:
            smtp.start()
        work()
        if smtp.mails:
            break
        clock.shift(HOUR)
    assert smtp.mails
    assert timezone.now() == datetime.combine(date(2027, 1, 12), told, UTC)
    assert game.moves.count() == 1
    assert awaited(game).deadline >= datetime(2027, 1, 12, 14, tzinfo=UTC)


@pytest.mark.stack
def test_an_admins_retry_does_not_forget_that_the_notice_is_late(clock, smtp):
    game = start()
    clock.shift(17 * HOUR)
    outbox.retry(Delivery.objects.all())
    work()
    assert awaited(game).deadline == timezone.now() + 24 * HOUR


@pytest.mark.stack
def test_one_full_mailbox_does_not_make_the_site_unhealthy(clock, smtp, client):
    start()
    smtp.refuse["RCPT"] = "452 Mailbox full"
    deliver()
    clock.shift(HOUR)
    sweep.sweep()
    assert client.get("/health").status_code == 200


@pytest.mark.stack
def test_a_late_notice_is_made_up_for_in_a_pause_too(clock):
    sweep.sweep()
    game = start()
    clock.shift(23 * HOUR)
    pause(game)
    clock.shift(HOUR)
    sweep.count_the_clocks()
    deliver()
    pause(game, False)
    assert awaited(game).deadline == timezone.now() + 24 * HOUR


@pytest.mark.stack
@pytest.mark.parametrize("sweep_first", [True, False])
def test_an_outage_is_made_up_for_once_whoever_notices_it_first(clock, smtp, sweep_first):
    sweep.sweep()
    game = start()
    clock.shift(20 * HOUR)
    if sweep_first:
        sweep.count_the_clocks()
    deliver()
    sweep.count_the_clocks()
    assert abs(awaited(game).deadline - timezone.now() - 24 * HOUR) < timedelta(minutes=2)


@pytest.mark.stack
def test_a_vague_refusal_is_the_mailboxs_once_other_mail_gets_through(clock, smtp):
    game = start(pace=Pace.HOUR)
    smtp.refuse["RCPT"] = "554 5.7.1 Recipient address rejected: Access denied"
    for _hour in range(4):
        work()
        clock.shift(HOUR)
    assert not game.moves.exists()
    others = Delivery.objects.filter(kind="started")
    others.update(state="sent", due_at=timezone.now(), last_error="")
    deliver()
    clock.shift(HOUR)
    work()
    assert game.moves.get().by == "stand_in"
