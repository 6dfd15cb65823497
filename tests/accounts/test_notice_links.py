"""The link in a notice signs in for two weeks, and leads to nothing that lasts longer."""

import re
from datetime import timedelta
from hashlib import sha256

import pytest
from django.test import Client

from accounts import links
from accounts.delivery import destinations
from accounts.models import Destination, User
from tests.support.pages import forms_of, text_of
from tests.support.tables import PASSWORD, account, awaited, browser_of, deliver, guest, start

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

TWO_WEEKS = timedelta(weeks=2)


def who(client):
    return client.get("/rules/").wsgi_request.user


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def reader_of_a_notice(user):
    client = Client()
    client.post(links.notice_link(user))
    return client


def test_a_turn_mail_signs_in_for_two_weeks_and_then_offers_a_new_link(client, clock, mailoutbox):
    game = start()
    me = awaited(game).seat.user
    deliver()
    link = link_in(next(mail for mail in mailoutbox if mail.subject.startswith("Your turn")))
    assert not any(links.token_of(me) + "/" in mail.body for mail in mailoutbox)
    clock.shift(TWO_WEEKS - timedelta(minutes=1))
    assert len(forms_of(client.get(link).text)) == 1
    assert client.post(link).url == game.get_absolute_url()
    assert who(client) == me

    clock.shift(timedelta(minutes=2))
    ended = client.post(link)
    assert not who(client).is_authenticated
    assert destinations.mailbox(me).address not in ended.text
    (offer,) = forms_of(ended.text)
    assert "on its way" in text_of(client.post(offer.action, offer.hidden, follow=True))
    deliver()
    assert mailoutbox[-1].to == [destinations.mailbox(me).address]
    assert client.post(link_in(mailoutbox[-1])).url == game.get_absolute_url()
    assert who(client) == me


def test_an_ended_link_leads_its_owner_on_and_others_to_the_other_ways_in(client, clock):
    user = guest()
    link, mine = links.notice_link(user, "/games/"), browser_of(user)
    user.destinations.all().delete()
    clock.shift(TWO_WEEKS)
    assert mine.get(link).url == "/games/"
    assert who(mine) == user
    page = client.get(link).text
    assert (forms_of(page), "/code/?next=/games/" in page) == ([], True)


def test_a_personal_link_as_a_release_gave_it_out_lasts(client, clock, settings):
    settings.SECRET_KEY = "k" * 50
    user = guest(code="a" * 24, link_key="b" * 24)
    clock.shift(timedelta(days=3000))
    client.post(f"/p/{user.code}-40bd2c11615f5b0e4f9041dbc3cffc86/")
    assert who(client) == user


def test_a_notices_link_cannot_be_made_to_last_and_is_revoked_with_the_personal_one(client):
    user = guest()
    link = links.notice_link(user)
    start_of_it, _dash, ends = link.rstrip("/").rpartition("-")
    for changed in (f"{start_of_it}/", f"{start_of_it}-{int(ends) + 1}/"):
        assert client.post(changed).status_code == 404
    links.revoke(user)
    assert client.post(link).status_code == 404


@pytest.mark.parametrize("make", [guest, account])
def test_its_reader_gets_no_way_in_that_lasts(make, clock, service, mailoutbox):
    user = make()
    game = start([user])
    reader = reader_of_a_notice(user)
    assert links.token_of(user) not in reader.get("/me/").text
    theirs = {"email": "reader@example.com"}
    reader.post("/me/", {"name": "Newcomer"})
    for path in ("/me/notices/email/", "/me/account/", f"/g/{game.code}/tell-me/", "/me/revoke/"):
        reader.post(path, theirs)
    reader.post("/new/", theirs | {"name": "Per", "players": 8, "length": "days"})
    reader.post("/me/delete/")
    known_address = destinations.mailbox(user).address
    reader.get("/me/devices/", {"device": sha256(known_address.encode()).hexdigest()})
    assert reader.post("/me/devices/", service.subscribe()).status_code == 403
    deliver()
    assert not any(mail.to == [theirs["email"]] for mail in mailoutbox)
    assert User.objects.get(pk=user.pk).link_key == user.link_key

    other_device = Client()
    other_device.post("/code/", {"code": reader.post("/me/code/").context["code"]})
    assert who(other_device) == user
    clock.shift(TWO_WEEKS)
    assert not who(other_device).is_authenticated


def test_its_reader_neither_takes_the_guests_games_nor_slips_an_address_in():
    owner = start(1).host
    reader = reader_of_a_notice(owner)
    reader.post("/accounts/login/", {"login": account().email, "password": PASSWORD})
    reader.post("/me/bring/", {"yes": ""})
    assert owner.seats.exists()

    owner.destinations.all().delete()
    other = start(1).host
    reader = browser_of(other)
    reader.post(links.notice_link(owner))
    assert "needs your personal link" in reader.post("/me/bring/", {"yes": ""}, follow=True).text
    assert (other.seats.count(), other.destinations.count()) == (1, 1)
    assert not Destination.objects.filter(user=owner).exists()

    reader.get(links.personal_link(owner))
    reader.post("/me/bring/", {"yes": ""})
    assert (owner.seats.count(), owner.destinations.count()) == (2, 1)


def test_a_newer_notice_prolongs_the_sign_in_and_the_personal_link_makes_it_last(clock, mailoutbox):
    user = guest()
    oldest = links.notice_link(user)
    me = reader_of_a_notice(user)
    for _week in range(3):
        clock.shift(timedelta(weeks=1))
        me.get(links.notice_link(user))
        me.get(oldest)
    (ask,) = (form for form in forms_of(me.get("/me/").text) if form.action == "/link/")
    me.post(ask.action, ask.hidden)
    deliver()
    me.get(link_in(mailoutbox[-1]))
    me.get(links.notice_link(user))
    clock.shift(timedelta(days=100))
    assert links.personal_link(user) in me.get("/me/").text


def test_a_password_makes_the_sign_in_last(clock):
    user = account()
    me = reader_of_a_notice(user)
    me.post("/accounts/login/", {"login": user.email, "password": PASSWORD})
    clock.shift(timedelta(days=100))
    assert links.personal_link(user) in me.get("/me/").text


def test_an_old_confirmation_takes_no_working_address_away(client, clock, mailoutbox):
    user = guest("Kari", "kari@example.com")
    destinations.set_mailbox(user, "karl@example.com")
    deliver()
    clock.shift(TWO_WEEKS + timedelta(minutes=1))
    assert client.post(link_in(mailoutbox[-1])).status_code == 404
    assert destinations.mailbox(user).address == "kari@example.com"
    assert not who(client).is_authenticated
