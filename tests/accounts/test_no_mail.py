"""A site with no mail server says so, and promises none."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts import links
from accounts.delivery import destinations
from accounts.delivery.kinds import NoticeKind
from accounts.delivery.reach import reach_of
from accounts.models import Delivery, User
from games.notices import queue
from games.services.changes import changing
from games.services.table import clock as clocks
from tests.support.links import invite_key
from tests.support.pages import text_of
from tests.support.tables import (
    PASSWORD,
    account,
    awaited,
    browser_of,
    deliver,
    guest,
    open_lobby,
    start,
)

pytestmark = pytest.mark.django_db

PROMISES = re.compile(
    r"we (have )?sent|on its way|check your mail|email sent|we can tell you", re.I
)


@pytest.fixture(autouse=True)
def _no_mail(settings):
    settings.SENDS_MAIL = False


def says_so(page):
    return "sends no mail yet" in text_of(page) and not PROMISES.search(text_of(page))


def test_every_page_that_asks_for_an_address_says_so_before_and_after():
    game = open_lobby()
    member = game.group.members.get()
    form = {"name": "Per", "email": "per@example.com", "password1": PASSWORD, "action_add": ""}
    for reader, path in (
        (None, f"/join/{invite_key(game)}/as/{member.pk}/"),
        (None, "/link/"),
        (None, "/accounts/password/reset/"),
        (None, "/accounts/signup/"),
        (guest(), "/me/account/"),
        (guest(), "/me/notices/email/"),
        (guest(), "/me/notices/test/"),
        (account(), "/accounts/email/"),
        (game.host, f"/g/{game.code}/tell-me/"),
    ):
        browser = browser_of(reader)
        assert says_so(browser.get(path, follow=True)), path
        assert says_so(browser.post(path, form, follow=True)), path


def test_an_ended_link_offers_no_mail(clock):
    link = links.notice_link(guest())
    clock.shift(timedelta(weeks=2))
    page = Client().get(link)
    assert says_so(page)
    assert "Email me" not in page.text


def test_nobody_is_reached_and_no_clock_waits_though_the_mail_is_printed(clock, mailoutbox):
    game = start()
    prompt = awaited(game)
    clock.shift(timedelta(hours=1))
    with changing(game) as held:
        assert not clocks.make_up_for_late_notice(held, prompt)
    assert not queue.is_held_up(game, NoticeKind.STARTED)
    deliver()
    assert any(mail.subject.startswith("Your turn") for mail in mailoutbox)
    assert set(Delivery.objects.values_list("state", "sent_at")) == {("dropped", None)}
    assert awaited(game).deadline == prompt.deadline
    assert not reach_of(prompt.seat.user).works
    options = text_of(browser_of(game.host).get(f"/g/{game.code}/manage/"))
    assert options.count("gets no notices") == 8


def test_the_admin_is_told():
    admin, person = browser_of(account(is_staff=True, is_superuser=True)), guest()
    action = {"action": "send_link", "_selected_action": person.pk, "confirmed": 1}
    assert says_so(admin.post("/admin/accounts/user/", action, follow=True))
    assert says_so(admin.get(f"/admin/accounts/user/{person.pk}/change/"))


def test_an_address_from_before_the_site_had_mail_can_be_confirmed(client, settings, mailoutbox):
    client.post(f"/join/{invite_key(open_lobby())}/", {"name": "Per"})
    client.post("/me/notices/email/", {"email": "per@example.com"})
    deliver()
    settings.SENDS_MAIL = True
    for path in ("/games/", "/me/notices/"):
        assert not PROMISES.search(text_of(client.get(path)))
    mailbox = destinations.mailbox(User.objects.get(name="Per"))
    page = client.post("/me/notices/email/", {"again": mailbox.pk}, follow=True)
    deliver()
    assert "Open the mail that we sent" in text_of(page)
    assert Delivery.objects.get(destination__address="per@example.com").state == "sent"


def test_an_address_from_before_there_was_mail_is_asked_once_when_there_is(smtp, settings):
    ola = User.objects.create(name="Ola", language="nb")
    destinations.set_mailbox(ola, "ola@example.com")
    deliver()
    smtp.mails.clear()
    destinations.ask_those_who_waited()
    settings.SENDS_MAIL = True
    for _start in range(2):
        destinations.ask_those_who_waited()
    deliver()
    (mail,) = smtp.mails
    assert mail.subject.startswith("Bekreft")
    Client().post(mail.link)
    assert destinations.mailbox(ola).confirmed
