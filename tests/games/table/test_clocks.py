from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from accounts.common.errors import AlreadySo
from accounts.models import Delivery, User
from games.models import Pace
from games.services import sweep
from games.services.checks import ADMIN
from games.services.table import prompts
from tests.support.clocks import pause, sleepers
from tests.support.pages import forms_of, text_of
from tests.support.tables import address_of, answer, awaited, browser_of, deliver, start, work

HOUR = timedelta(hours=1)

pytestmark = pytest.mark.usefixtures("clock")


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
        with pytest.raises(AlreadySo):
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
    *_earlier, mail = smtp.to(address_of(awaited(game).seat.user))
    assert mail.subject.startswith("Your time is nearly up")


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
@pytest.mark.parametrize(
    ("change", "deadline", "later"),
    [
        ("pause", "Tue 12 Jan, 22:00", []),
        ("extension", "Wed 13 Jan, 12:00", ["Your time is nearly up"]),
    ],
)
def test_a_deadline_that_changes_after_its_warning_is_told(clock, smtp, change, deadline, later):
    game = start()
    deliver()
    clock.shift(20 * HOUR)
    work()
    smtp.mails.clear()
    clock.shift(1)
    if change == "pause":
        pause(game)
        clock.shift(10 * HOUR)
        pause(game, False)
    else:
        prompts.extend(game, ADMIN)
    deliver()
    assert f"You have until {deadline}" in smtp.mails[0].text
    clock.move_to(awaited(game).deadline - HOUR)
    work()
    told = [mail.subject.split(" · ")[0] for mail in smtp.mails]
    assert told == ["Your turn has a new deadline", *later]


def test_notices_that_wait_together_name_a_new_deadline_once(clock, smtp):
    game = start()
    deliver()
    smtp.mails.clear()
    clock.shift(20 * HOUR)
    sweep.settle_due(timezone.now())
    for _tap in range(3):
        prompts.extend(game, ADMIN)
    clock.shift(1)
    deliver()
    assert [mail.subject.split(" · ")[0] for mail in smtp.mails] == ["Your turn has a new deadline"]
