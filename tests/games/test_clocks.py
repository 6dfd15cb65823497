from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.utils import timezone

from accounts.delivery import outbox
from accounts.models import Delivery, User
from games.models import Heartbeat, Pace
from games.services import prompts, sweep
from games.services.checks import ADMIN
from tests.support.pages import forms_of, text_of
from tests.support.tables import (
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    start,
    work,
)

HOUR = timedelta(hours=1)

pytestmark = pytest.mark.usefixtures("clock")


def sleepers(game, start=time(23), end=time(7)):
    """Everybody keeps quiet hours in Oslo, from the next turn on."""
    User.objects.update(time_zone="Europe/Oslo", quiet_from=start, quiet_until=end)
    answer(game)


def pause(game, paused=True):
    prompts.set_paused(game, game.host, paused=paused)


@pytest.mark.stack
def test_an_overdue_turn_is_settled_with_no_page_view_and_the_log_says_so(clock):
    game = start()
    work()
    clock.shift(24 * HOUR - timedelta(seconds=1))
    work()
    assert not game.moves.exists()
    clock.shift(1)
    work()
    assert game.moves.get().by == "stand_in"
    assert "by the stand-in" in text_of(browser_of(game.host).get(game.get_absolute_url()))


def test_the_deadline_shows_as_a_local_date_and_time():
    game = start(pace=Pace.HOURS)
    User.objects.update(time_zone="America/New_York")
    page = browser_of(game.host).get(game.get_absolute_url())
    assert "until Mon 11 Jan, 15:00 EST" in text_of(page)


@pytest.mark.stack
@pytest.mark.parametrize(
    ("pace", "hours", "subjects"),
    [
        (Pace.DAY, 23, ["Your time is nearly up"]),
        (Pace.DAYS, 71, ["The table is still waiting for you", "Your time is nearly up"]),
        (Pace.NO_LIMIT, 200, ["The table is still waiting for you"]),
    ],
)
def test_however_often_the_sweep_runs_each_reminder_goes_once(clock, smtp, pace, hours, subjects):
    start(pace=pace)
    work()
    smtp.mails.clear()
    for _ in range(hours):
        clock.shift(HOUR)
        work()
    assert [mail.subject.split(" · ")[0] for mail in smtp.mails] == subjects


@pytest.mark.stack
def test_no_warning_comes_after_the_move(clock, smtp):
    game = start()
    user = awaited(game).seat.user
    deliver()
    clock.shift(19 * HOUR)
    sweep.settle_due(timezone.now())
    answer(game)
    deliver()
    assert Delivery.objects.get(kind="warning").state == "dropped"
    assert len(smtp.to(address_of(user))) == 2


@pytest.mark.stack
@pytest.mark.parametrize(
    ("asked", "due"),
    [
        ("2027-01-11 19:00", "2027-01-12 11:00"),
        # Asked in the night, the clock starts at seven.
        ("2027-01-12 02:00", "2027-01-12 14:00"),
        # The night is an hour shorter in March, and an hour longer in October.
        ("2027-03-27 19:00", "2027-03-28 10:00"),
        ("2027-10-30 18:00", "2027-10-31 11:00"),
    ],
)
def test_quiet_hours_stop_the_clock(clock, asked, due):
    clock.move_to(datetime.fromisoformat(asked).replace(tzinfo=UTC))
    game = start(pace=Pace.HOURS)
    sleepers(game)
    assert awaited(game).deadline == datetime.fromisoformat(due).replace(tzinfo=UTC)


def test_quiet_hours_stop_it_for_ten_hours_a_day_at_most():
    game = start(pace=Pace.HOUR)
    sleepers(game, time(13), time(12, 59))
    assert awaited(game).deadline == timezone.now() + 11 * HOUR


@pytest.mark.stack
def test_pauses_stop_the_clock_and_never_refill_it(clock):
    game = start()
    deliver()
    for _ in range(5):
        clock.shift(4 * HOUR)
        pause(game)
        pause(game)
        clock.shift(100 * HOUR)
        work()
        pause(game, False)
    assert awaited(game).deadline == timezone.now() + 4 * HOUR


@pytest.mark.stack
def test_a_pause_in_the_night_of_a_clock_change_neither_gives_nor_takes(clock):
    clock.move_to(datetime(2027, 3, 27, 19, tzinfo=UTC))
    game = start(pace=Pace.HOURS)
    sleepers(game)
    deadline = awaited(game).deadline
    clock.shift(4 * HOUR)
    pause(game)
    clock.shift(4 * HOUR)
    pause(game, False)
    assert awaited(game).deadline == deadline


def test_a_turn_that_begins_in_a_pause_waits_for_its_end(clock):
    game = start()
    pause(game)
    answer(game)
    assert awaited(game).deadline is None
    clock.shift(50 * HOUR)
    pause(game, False)
    assert awaited(game).deadline == timezone.now() + 24 * HOUR


@pytest.mark.stack
def test_an_extension_adds_to_what_is_left(clock):
    game = start()
    deliver()
    clock.shift(20 * HOUR)
    prompts.extend(game, ADMIN)
    assert awaited(game).deadline == timezone.now() + 28 * HOUR
    clock.shift(27 * HOUR)
    work()
    assert not game.moves.exists()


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
    Heartbeat.objects.update(seen_at=silent_since)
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


@pytest.mark.stack
@pytest.mark.parametrize(("pace", "hours_held"), [(Pace.HOUR, 10), (Pace.LIVE, 0)])
def test_quiet_hours_never_hold_a_notice_past_its_deadline(clock, smtp, pace, hours_held):
    game = start(pace=pace)
    sleepers(game, time(13), time(3))
    if hours_held:
        clock.shift(hours_held * HOUR - timedelta(seconds=1))
        work()
        assert not smtp.mails
        clock.shift(1)
    work()
    assert [mail.to for mail in smtp.mails] == [address_of(awaited(game).seat.user)]
    assert awaited(game).deadline == timezone.now() + game.turn_length


@pytest.mark.stack
def test_new_quiet_hours_apply_to_the_running_clock_once(clock):
    game = start(pace=Pace.HOUR)
    client = browser_of(awaited(game).seat.user)
    for until in ("20:00", "22:00"):
        form = {"quiet_from": "12:30", "quiet_until": until, "time_zone": "UTC"}
        page = text_of(client.post("/me/notices/", form, follow=True))
        assert ("keeps the quiet hours that it has" in page) == (until == "22:00")
        assert awaited(game).deadline == timezone.now() + 8.5 * HOUR


@pytest.mark.stack
def test_a_warning_is_not_held_by_quiet_hours_that_came_too_late_to_stop_its_clock(clock, smtp):
    game = start(pace=Pace.HOUR)
    client = browser_of(awaited(game).seat.user)
    deliver()
    for begin, end in (("22:00", "23:00"), ("12:30", "20:00")):
        form = {"quiet_from": begin, "quiet_until": end, "time_zone": "UTC"}
        client.post("/me/notices/", form | {"wanted": ["email:reminder"]})
    pause(game)
    pause(game, False)
    assert awaited(game).deadline == timezone.now() + HOUR
    clock.shift(0.75 * HOUR)
    work()
    assert smtp.mails[-1].subject.startswith("Your time is nearly up")


def test_a_warning_waits_while_quiet_hours_stop_its_clock(clock, smtp):
    game = start(pace=Pace.HOUR)
    sleepers(game, time(13, 50), time(20))
    deliver()
    smtp.mails.clear()
    clock.shift(0.9 * HOUR)
    work()
    assert not smtp.mails
    clock.shift(6.1 * HOUR)
    work()
    assert [mail.subject[:22] for mail in smtp.mails] == ["Your time is nearly up"]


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


def test_long_quiet_hours_do_not_hold_a_notice_for_most_of_its_turn(clock, smtp):
    game = start(pace=Pace.HOUR)
    sleepers(game, time(13), time(23, 55))
    work()
    clock.shift(10 * HOUR)
    work()
    assert [mail.to for mail in smtp.mails] == [address_of(awaited(game).seat.user)]
    assert awaited(game).deadline == timezone.now() + HOUR


@pytest.mark.stack
def test_a_reminder_that_falls_due_in_a_pause_comes_after_it(clock, smtp):
    game = start(pace=Pace.NO_LIMIT)
    work()
    for paused in (True, False):
        pause(game, paused)
        smtp.mails.clear()
        clock.shift(25 * HOUR)
        work()
        assert len(smtp.mails) == (not paused)


@pytest.mark.stack
def test_a_double_click_extends_once():
    game = start()
    client = browser_of(game.host)
    path = f"/g/{game.code}/manage/"
    form = next(form for form in forms_of(client.get(path).text) if "awaited" in form.hidden)
    for status in (302, 409):
        assert client.post(path, form.hidden | {"do": "extend"}).status_code == status
    assert awaited(game).deadline == timezone.now() + 48 * HOUR


def test_the_easy_bot_stands_in_if_the_strong_one_fails(clock, monkeypatch):
    game = start(pace=Pace.LIVE)
    monkeypatch.setattr("games.bots.strong.choose", lambda view: 1 / 0)
    clock.shift(60)
    work()
    assert game.moves.get().by == "stand_in"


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
    sweep.record_heartbeat(timezone.now())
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
        sweep.record_heartbeat(timezone.now())
    deliver()
    sweep.record_heartbeat(timezone.now())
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
