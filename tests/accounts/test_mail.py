from datetime import time, timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from django.test import Client

from accounts.delivery import courier, outbox
from accounts.models import Delivery
from games.notices.addressing import readers_seat
from games.rules.table import Table
from tests.support.pages import forms_of, move_form, text_of
from tests.support.positions import (
    finished,
    heading_for,
    play_a_trick_and_skip_to_the_end,
    skip_to_the_end,
)
from tests.support.programs import free_port
from tests.support.tables import (
    PASSWORD,
    address_of,
    answer,
    awaited,
    browser_of,
    deliver,
    fresh,
    guest,
    play_to,
    start,
)


@pytest.fixture
def game(clock):
    """One notice is pending: the first seat's turn."""
    game = heading_for("roll")
    Delivery.objects.filter(kind="started").delete()
    return game


def the_delivery():
    return Delivery.objects.get(kind="turn")


def test_the_start_each_kind_of_turn_and_the_end_are_told(smtp):
    game = heading_for("crown")
    for action in ("play", "roll", "crown"):
        play_to(game, action)
        deliver()
    skip_to_the_end(game)
    deliver()
    assert {mail.subject.removesuffix(" · Fredagsspill") for mail in smtp.mails} == {
        "The game has started",
        "Your turn",
        "A war needs your roll",
        "A war needs your choice",
        "The game is over",
    }


@pytest.mark.stack
def test_a_mail_tells_what_happened_and_its_first_link_leads_to_the_move(game, smtp):
    user = play_to(game, "roll")[0].seat.user
    user.time_zone = "Europe/Oslo"
    user.save()
    deliver()
    (mail,) = smtp.to(address_of(user))
    for part in (mail.text, mail.html):
        assert "Roll your die." in part
        assert "You have until Tue 12 Jan, 13:00 CET." in part
        assert "Since your last move" in part
    assert mail.html.split('href="')[1].startswith(mail.link)
    assert move_form(Client().post(mail.link, follow=True).text).controls == [("roll", "1")]


def test_a_games_mails_share_a_thread_and_say_that_they_are_automatic(game, smtp):
    deliver()
    answer(game)
    deliver()
    first, second = (mail.message for mail in smtp.mails)
    assert first["References"] == second["References"]
    assert first["Message-ID"] != second["Message-ID"]
    assert first["Auto-Submitted"] == "auto-generated"


def test_one_click_unsubscribes_and_a_scanners_get_does_not(game, smtp):
    user = awaited(game).seat.user
    deliver()
    (mail,) = smtp.mails
    url = mail.raw.split(b"List-Unsubscribe:")[1].split(b">")[0].decode().strip().lstrip("<")
    assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    client = Client(enforce_csrf_checks=True)
    assert len(forms_of(client.get(url).text)) == 1
    user.refresh_from_db()
    assert user.wants("email", "turn")
    assert client.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    play_a_trick_and_skip_to_the_end(game)
    deliver()
    assert smtp.to(address_of(user)) == [mail]


@pytest.mark.stack
def test_names_and_titles_stay_text(smtp):
    people = [guest("<b>Åse</b> 🎲"), guest("<b>Øla</b>")]
    game = start(people, title="Blåbær\x0b\r\nBcc: x@example.com")
    play_to(game, "roll")
    deliver()
    mail = smtp.mails[-1]
    assert mail.subject.endswith("· Blåbær Bcc: x@example.com")
    assert mail.message["Bcc"] is None
    assert "<b>" in mail.text
    assert "<b>" not in mail.html


@pytest.mark.stack
def test_email_waits_so_that_live_players_get_none(settings, clock, smtp):
    settings.NOTICE_DELAY = 60
    game = start()
    answer(game)
    user = awaited(game).seat.user
    browser_of(user).get(game.get_absolute_url())  # an open tab is no answer
    clock.shift(59)
    deliver()
    assert not smtp.mails
    clock.shift(1)
    deliver()
    assert [mail.to for mail in smtp.mails if "Your turn" in mail.subject] == [address_of(user)]
    assert len(smtp.mails) == 8  # the start, too, for the seven who have not moved


@pytest.mark.stack
def test_after_an_outage_only_what_is_still_awaited_goes_out_within_a_minute(game, smtp, clock):
    smtp.stop()
    for _ in range(20):
        deliver()
        clock.shift(30)
    answer(game)
    deliver()
    smtp.start()
    clock.shift(59)
    deliver()
    assert [mail.to for mail in smtp.mails] == [address_of(awaited(game).seat.user)]


@pytest.mark.parametrize(
    ("stage", "reply", "state", "address_is_dead"),
    [
        ("RCPT", "451 Greylisted", "pending", False),
        ("DATA", "452 No room", "pending", False),
        ("MAIL", "530 Authentication required", "pending", False),
        ("RCPT", "554 Relay access denied", "pending", False),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", "pending", False),
        ("RCPT", "554 5.7.1 Client host rejected: Access denied", "pending", False),
        ("RCPT", "550 SMTP AUTH is required for message submission", "pending", False),
        ("RCPT", "550 5.1.8 Domain not found", "pending", False),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", "failed", True),
        ("RCPT", "550 5.7.1 Recipient address rejected: User account disabled", "failed", True),
        ("RCPT", "550 5.7.1 Your account is suspended", "pending", False),
        ("RCPT", "554 Recipient address rejected: Your account is suspended", "pending", False),
        ("DATA", "554 Looks like spam", "pending", False),
        ("RCPT", "550 Words that no list has", "pending", False),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown", "pending", False),
        ("RCPT", "550 Too many recipients, so the account is suspended", "pending", False),
        ("RCPT", "550 No such user", "failed", True),
    ],
)
def test_temporary_failures_are_told_from_permanent_ones(
    game, smtp, stage, reply, state, address_is_dead
):
    smtp.refuse[stage] = reply
    deliver()
    assert (the_delivery().state, the_delivery().last_error) == (state, reply)
    page = text_of(browser_of(awaited(game).seat.user).get(game.get_absolute_url()))
    assert ("Change the address" in page) == address_is_dead


@pytest.mark.stack
def test_a_changed_address_hears_of_the_waiting_turn_once_it_is_confirmed(game, smtp):
    smtp.refuse["RCPT"] = "550 No such user"
    deliver()
    smtp.refuse.clear()
    client = browser_of(awaited(game).seat.user)
    client.post("/me/notices/email/", {"email": "new@example.com"})
    deliver()
    (confirmation,) = smtp.mails
    client.get(confirmation.link)
    deliver()
    assert smtp.mails == [confirmation]
    client.post(confirmation.link)
    deliver()
    assert smtp.to("new@example.com")[1].subject.startswith("Your turn")


def test_a_password_that_smtp_cannot_carry_is_not_blamed_on_the_address(game, settings):
    server = Controller(Sink(), "127.0.0.1", free_port(), auth_require_tls=False)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST = "127.0.0.1"
    settings.EMAIL_PORT = server.port
    settings.EMAIL_HOST_USER = "kari"
    settings.EMAIL_HOST_PASSWORD = "blåbær"
    server.start()
    deliver()
    server.stop()
    assert (the_delivery().state, the_delivery().destination.problem) == ("pending", "")
    assert "EMAIL_URL" in the_delivery().last_error


@pytest.mark.stack
@pytest.mark.parametrize(
    ("stage", "reply", "days", "address_is_dead"),
    [("RCPT", "452 Mailbox full", 2, True), ("MAIL", "454 4.7.0 Try to log in later", 7, False)],
)
def test_only_a_mailbox_that_puts_us_off_is_given_up(
    game, smtp, clock, stage, reply, days, address_is_dead
):
    smtp.refuse[stage] = reply
    Delivery.objects.update(attempts=courier.QUICK_TRIES)
    for state in ("pending", "failed"):
        clock.shift(timedelta(days=days) / 2)
        deliver()
        assert the_delivery().state == state
    assert bool(the_delivery().destination.problem) == address_is_dead


def test_an_old_notice_is_not_given_up_at_its_first_try(game, smtp, clock):
    clock.shift(timedelta(days=8))
    smtp.refuse["RCPT"] = "451 Greylisted"
    deliver()
    smtp.refuse.clear()
    clock.shift(300)
    deliver()
    assert len(smtp.mails) == 1


@pytest.mark.stack
def test_retries_back_off_and_end_after_a_week(game, smtp, clock):
    smtp.refuse["DATA"] = "451 Later"
    waits = []
    for _ in range(6):
        before = the_delivery().due_at
        clock.move_to(before)
        deliver()
        waits.append((the_delivery().due_at - before).seconds)
    assert waits == [2, 4, 8, 16, 30, 30]
    Delivery.objects.update(attempts=courier.QUICK_TRIES)
    clock.shift(timedelta(days=7))
    deliver()
    assert the_delivery().state == "failed"
    smtp.refuse.clear()
    outbox.retry(Delivery.objects.all())
    deliver()
    assert len(smtp.mails) == 1


def test_a_hanging_server_times_out(game, smtp, settings):
    smtp.hang = True
    settings.EMAIL_TIMEOUT = 0.2
    deliver()
    assert the_delivery().state == "pending"
    assert "did not answer" in the_delivery().last_error


@pytest.mark.stack
def test_a_claim_that_is_never_finished_is_given_back(game, smtp, clock):
    assert courier.claim("email")
    deliver()
    assert not smtp.mails
    clock.shift(courier.LEASE)
    deliver()
    deliver()
    assert len(smtp.mails) == 1


@pytest.mark.stack
@pytest.mark.parametrize(("moves_meanwhile", "mails"), [(False, 1), (True, 0)])
def test_quiet_hours_hold_back_what_is_then_sent_if_still_relevant(
    game, smtp, clock, moves_meanwhile, mails
):
    user = awaited(game).seat.user
    user.time_zone = "Asia/Tokyo"
    user.quiet_from = time(20)
    user.quiet_until = time(7)
    user.save()
    deliver()
    clock.shift(timedelta(hours=9, minutes=59))
    deliver()
    assert not smtp.mails
    if moves_meanwhile:
        answer(game)
    clock.shift(60)
    deliver()
    assert len(smtp.to(address_of(user))) == mails


@pytest.mark.stack
def test_channels_are_chosen_by_kind_of_event(game, smtp):
    for seat in game.seats.all():
        form = {"wanted": ["email:war", "push:turn"], "time_zone": "Europe/Oslo"}
        assert browser_of(seat.user).post("/me/notices/", form).status_code == 302
    deliver()
    assert not smtp.mails
    rollers = play_to(game, "roll")
    deliver()
    assert len(smtp.mails) == len(rollers)


def test_half_a_pair_of_quiet_hours_is_refused():
    page = browser_of(guest()).post("/me/notices/", {"quiet_from": "22:00", "time_zone": "UTC"})
    assert "This time is missing" in text_of(page)


def test_a_muted_game_sends_nothing(game, smtp):
    browser_of(awaited(game).seat.user).post(f"/g/{game.code}/manage/", {"do": "mute"})
    deliver()
    assert not smtp.mails


@pytest.mark.stack
def test_nudges_are_limited_however_many_send_them(game, smtp, clock):
    others = game.seats.exclude(pk=awaited(game).seat_id)
    for hours in (0, 5):
        clock.shift(timedelta(hours=hours))
        for seat in others:
            page = browser_of(seat.user).post(f"/g/{game.code}/nudge/", follow=True)
        assert "nudged already" in text_of(page)
    deliver()
    assert sum("friends are waiting" in mail.subject for mail in smtp.mails) == 2


@pytest.mark.stack
def test_calling_and_cancelling_a_rematch_floods_nobody(smtp):
    game = finished(2, Table("SH", 1, 1))
    client = browser_of(game.host)
    for _ in range(6):
        client.post(f"/g/{game.code}/rematch/")
        deliver()
        client.post(f"/g/{fresh(game).rematch.code}/manage/", {"do": "cancel", "sure": 1})
    assert sum("rematch" in mail.subject for mail in smtp.mails) == 3


@pytest.mark.stack
def test_tests_are_limited(smtp):
    client = browser_of(guest())
    for _ in range(6):
        page = client.post("/me/notices/test/", follow=True)
    deliver()
    assert len(smtp.mails) == 5
    assert "Try again in 1 hour" in text_of(page)


@pytest.mark.stack
def test_no_mix_of_forms_floods_a_stranger(smtp):
    for n in range(6):
        form = {"name": "Spam", "email": f"vic.tim+{n}@example.com", "password1": PASSWORD}
        Client().post("/accounts/signup/", form)
        Client().post("/new/", form | {"length": "days", "players": 8})
        browser_of(guest()).post("/me/account/", form)
    deliver()
    assert len(smtp.mails) == 5
    assert not any("Spam" in mail.text for mail in smtp.mails)


def test_an_unconfirmed_address_gets_no_test():
    user = guest()
    user.destinations.update(confirmed=False)
    assert "nowhere to send" in text_of(browser_of(user).post("/me/notices/test/", follow=True))


def test_a_move_made_while_its_mail_is_written_drops_the_mail(game, smtp, monkeypatch):
    def and_then_the_move(delivery, payload):
        seat = readers_seat(delivery, payload)
        monkeypatch.undo()
        answer(game)
        return seat

    monkeypatch.setattr("games.notices.turn.readers_seat", and_then_the_move)
    first = Delivery.objects.get(kind="turn")
    deliver()
    first.refresh_from_db()
    assert first.state == Delivery.State.DROPPED
