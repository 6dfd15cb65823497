"""What the site says of a notice, or of any action, is what happened."""

from datetime import time

import pytest

from accounts.common.errors import TooOften
from accounts.delivery import destinations
from accounts.models import Delivery, User
from games.rules.table import Table
from games.services.table import options, prompts
from tests.support.pages import text_of
from tests.support.tables import account, awaited, browser_of, deliver, guest, start

OBSTACLES = {
    "muted": lambda game, user: options.mute_game(game, user, muted=True),
    "unsubscribed": lambda game, user: destinations.stop_email(user),
    "no address": lambda game, user: destinations.mailboxes(user).delete(),
    "unconfirmed": lambda game, user: user.destinations.update(confirmed=False),
    "refused": lambda game, user: user.destinations.update(refusal="550 Not today"),
}


@pytest.fixture
def game(clock):
    return start(2, Table("SH", 1, 1))


def nudge(game):
    other = game.seats.exclude(pk=awaited(game).seat_id).get().user
    return text_of(browser_of(other).post(f"/g/{game.code}/nudge/", follow=True))


def as_admin(action, target):
    path = f"/admin/{target._meta.app_label}/{target._meta.model_name}/"
    form = {"action": action, "_selected_action": target.pk, "confirmed": "Yes"}
    boss = account(is_staff=True, is_superuser=True)
    return text_of(browser_of(boss).post(path, form, follow=True))


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_the_nudge_the_reminder_and_the_hosts_list_agree_on_who_is_out_of_reach(game, obstacle):
    host = browser_of(game.host)
    assert "gets no notices" not in text_of(host.get(f"/g/{game.code}/manage/"))
    OBSTACLES[obstacle](game, awaited(game).seat.user)
    assert "no way to reach them" in nudge(game)
    assert "no way to reach them" in as_admin("remind", game)
    assert "gets no notices" in text_of(host.get(f"/g/{game.code}/manage/"))
    assert not Delivery.objects.filter(kind__in=["nudge", "reminder"]).exists()
    assert not game.announcements.exists()


def test_a_reminder_says_whom_it_reaches_and_when(game):
    name = awaited(game).seat.name
    assert f"reminded {name}." in as_admin("remind", game)
    User.objects.update(quiet_from=time(11), quiet_until=time(15))
    assert f"You nudged {name}. It may wait until the quiet hours of {name}" in nudge(game)


def test_a_test_after_unsubscribing_says_that_turns_are_not_told(smtp):
    user = guest()
    destinations.stop_email(user)
    page = browser_of(user).post("/me/notices/test/", follow=True)
    deliver()
    assert "turned off notices of your turns" in text_of(page)
    assert "turned off notices of your turns" in smtp.mails[0].text


@pytest.mark.stack
def test_an_admins_action_is_done_only_if_it_changes_something(game):
    assert "Nothing changed" in as_admin("resume", game)
    assert ": done." in as_admin("pause", game)
    assert "Nothing changed" in as_admin("pause", game)


@pytest.mark.parametrize("option", ["pause", "mute", "allow_spectators"])
def test_a_tables_option_is_done_only_if_it_changes_something(game, option):
    host = browser_of(game.host)
    for answer in ("Done.", "Nothing changed"):
        assert answer in text_of(host.post(f"/g/{game.code}/manage/", {"do": option}, follow=True))


def test_a_nudge_that_the_days_limit_refuses_does_not_use_up_the_tables(game, clock):
    seat = awaited(game).seat
    friend = game.seats.exclude(pk=seat.pk).exclude(user=None).first().user
    while prompts.NUDGES_IN_ALL.allows(seat.user_id):
        pass
    with pytest.raises(TooOften):
        prompts.nudge(game, friend)
    assert prompts.NUDGES.allows(seat.pk)
