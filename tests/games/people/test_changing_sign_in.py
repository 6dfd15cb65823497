"""A guest's games, the device's push and open pages, when another person signs in."""

import pytest
from django.test import Client

from accounts import guests, links
from accounts.models import Destination, User
from games.services.audit import audit
from games.services.people import account as people
from games.services.table import chat, reveal, seats
from tests.support.links import offer
from tests.support.pages import forms_of, text_of
from tests.support.tables import (
    PASSWORD,
    account,
    browser_of,
    deliver,
    fresh,
    guest,
    open_lobby,
    start,
)


def latest_link(smtp):
    deliver()
    return smtp.mails[-1].link


def who(client):
    return client.get("/rules/").wsgi_request.user


def by_password(client, smtp=None, user=None, **form):
    form |= {"login": (user or account("Ola")).email, "password": PASSWORD}
    return client.post("/accounts/login/", form, follow=True)


def by_link(client, smtp):
    return client.post(links.personal_link(account("Ola")), follow=True)


def by_another_guests_link(client, smtp):
    return client.post(links.personal_link(guest("Ola")), follow=True)


def by_code(client, smtp):
    return client.post("/code/", {"code": links.new_code(account("Ola"))}, follow=True)


def by_reset(client, smtp):
    Client().post("/accounts/password/reset/", {"email": account("Ola").email})
    form = client.get(latest_link(smtp), follow=True)
    assert (who(client).name, "signed out" in form.text) == ("Kari", False)
    new = dict.fromkeys(["password1", "password2"], "another long walk")
    return client.post(form.request["PATH_INFO"], new, follow=True)


def by_confirmation(client, smtp):
    form = {"name": "Ola", "email": "ola@example.com", "password1": PASSWORD}
    Client().post("/accounts/signup/", form)
    client.get(link := latest_link(smtp))
    assert client.post(link)["Location"] == "/accounts/login/"
    assert who(client).name == "Kari"
    return by_password(client, user=User.objects.get(name="Ola"))


def by_finishing_an_account(client, smtp):
    guests.offer_account(guest("Ola"), "ola@example.com")
    return client.post(latest_link(smtp), {"password": PASSWORD}, follow=True)


def bring(client, page):
    form = next(form for form in forms_of(page.text) if form.action == "/me/bring/")
    return client.post(form.action, {**form.hidden, "yes": ""}, follow=True)


@pytest.mark.parametrize(
    "way_in",
    [
        *(by_password, by_link, by_another_guests_link, by_code),
        *(by_reset, by_confirmation, by_finishing_an_account),
    ],
)
def test_every_way_of_signing_in_offers_the_guests_games_and_their_push(way_in, smtp, service):
    game = open_lobby()
    client = browser_of(game.host)
    client.post("/me/devices/", service.subscribe())
    offer = way_in(client, smtp)
    devices = Destination.objects.filter(channel="push")
    assert not devices.exists()
    assert "The games are yours now." in text_of(bring(client, offer))
    assert who(client).name == "Ola"
    assert who(client) == fresh(game).host == game.seats.get().user == devices.get().user
    client.post("/accounts/logout/")
    assert not devices.exists()


def test_a_password_over_another_account_turns_that_ones_push_off(service):
    client = browser_of(account())
    client.post("/me/devices/", service.subscribe())
    by_password(client)
    assert not Destination.objects.filter(channel="push").exists()


def test_the_offer_comes_before_the_table_that_the_sign_in_leads_to():
    game = open_lobby()
    client = browser_of(game.host)
    table = bring(client, by_password(client, next=game.get_absolute_url()))
    assert (table.status_code, table.request["PATH_INFO"]) == (200, game.get_absolute_url())


def test_the_offer_outlasts_further_sign_ins_but_not_a_sign_out():
    first, second = open_lobby(), open_lobby(guest("Åse"))
    client = browser_of(first.host)
    client.post(links.personal_link(second.host))
    user = account()
    assert "as the guest Kari" in text_of(bring(client, by_password(client, user=user)))
    assert "You are signed out." in text_of(client.post("/accounts/logout/", follow=True))
    assert "as the guest" not in text_of(by_password(client, user=user))
    assert "no longer here" in text_of(client.post("/me/bring/", {"yes": ""}, follow=True))


def test_a_guest_who_takes_over_games_gets_the_address_if_they_have_none():
    game = open_lobby(guest(address="kari@example.com"))
    other = User.objects.create(name="Kari")
    people.bring_games(game.host, other)
    assert other.destinations.get().address == "kari@example.com"


@pytest.mark.stack
def test_a_table_where_both_sit_is_warned_of_and_keeps_its_name_and_host():
    kari, user = guest(), account("Ola")
    game = start([kari, guest("Åse"), user], title="Kari’s table")
    client = browser_of(kari)
    by_password(client, user=user)
    warning = client.post("/me/bring/", {"yes": ""})
    assert "Kari’s table · a bot takes it" in text_of(warning)
    assert game.seats.first().user == kari
    assert "seat is given up at Kari’s table" in text_of(bring(client, warning))
    assert (fresh(game).title, fresh(game).host) == ("Kari’s table", user)
    assert game.seats.first().bot
    assert audit(game, rebuild=False).faults == []
    people.delete_account(user)
    assert fresh(game).title == "Secret Partners"


@pytest.mark.stack
@pytest.mark.parametrize("how", ["revealed", "left another seat"])
def test_bringing_games_gives_no_seat_to_somebody_who_has_seen_another_hand(how):
    kari, user = guest(), account("Ola", is_staff=True, is_superuser=True)
    if how == "revealed":
        reveal.reveal(game := start([kari]), user)
    else:
        seats.leave(game := start([kari, user]), user)
    client = browser_of(kari)
    by_password(client, user=user)
    warning = client.post("/me/bring/", {"yes": ""})
    assert warning.status_code == 409
    bring(client, warning)
    assert not game.seats.filter(user=user).exists()


def test_a_button_pressed_while_signed_out_leads_back_to_its_page(client):
    user = account()
    table = open_lobby(user).get_absolute_url()
    pages = {f"{table}move/": table, f"{table}plan/card/": table, "/me/revoke/": "/me/"}
    for action, page in pages.items():
        client.logout()
        assert client.post(action)["Location"] == f"/accounts/login/?next={action}"
        arrival = by_password(client, user=user, next=action)
        assert (arrival.status_code, arrival.request["PATH_INFO"]) == (200, page)


def test_a_page_that_was_drawn_for_somebody_else_does_nothing():
    ola = account("Ola")
    refusal = browser_of(ola).post("/me/delete/", {"reader": guest().code})
    assert "before Ola signed in here, so nothing was done" in text_of(refusal)
    assert User.objects.filter(pk=ola.pk).exists()


def test_a_used_seat_link_leads_its_new_owner_to_the_table(client):
    game = start(1)
    link = f"/seat/{offer(game, game.host, 1).key}/"
    client.post(link, {"name": "Ny"})
    assert client.get(link)["Location"] == client.post(link)["Location"] == game.get_absolute_url()
    assert "This link has been used" in text_of(Client().get(link))


def test_the_page_says_that_revoking_removes_an_unconfirmed_address():
    client = browser_of(guest())
    client.post("/me/notices/email/", {"email": "new@example.com"})
    page = text_of(client.get("/me/"))
    assert "This also removes new@example.com" in page
    assert "new@example.com is mine" not in page


def test_a_new_password_keeps_this_devices_push_and_says_that_others_lose_theirs(client, service):
    user = account()
    client.post("/accounts/login/", {"login": user.email, "password": PASSWORD})
    here = service.subscribe()
    client.post("/me/devices/", here)
    browser_of(user).post("/me/devices/", service.subscribe())
    new = dict.fromkeys(["password1", "password2"], "another long walk")
    page = client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new}, follow=True)
    assert "turn on push again" in text_of(page)
    assert Destination.objects.get(channel="push").address == here["endpoint"]


def test_a_muted_guest_stays_muted_when_their_games_are_brought_along():
    game = start(2)
    writer = game.seats.get(number=1).user
    chat.set_muted(game, game.host, 1, muted=True)
    chat.say(game, writer, "Fysjom")
    people.bring_games(writer, account())
    assert "Fysjom" not in browser_of(game.host).get(game.get_absolute_url()).text


def test_making_an_account_keeps_what_the_guest_changed_meanwhile():
    stale = guest("Ola")
    User.objects.filter(pk=stale.pk).update(name="Olav")
    guests.make_account(stale, "ola@example.com", "et langt passord")
    assert User.objects.values_list("name", "email").get() == ("Olav", "ola@example.com")
