from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client

from accounts import links
from accounts.delivery import destinations
from accounts.models import Delivery, User
from tests.support.pages import forms_of, text_of
from tests.support.tables import PASSWORD, account, address_of, browser_of, deliver, guest, start

pytestmark = pytest.mark.stack


def who(client):
    return client.get("/rules/").wsgi_request.user


def sign_in(client, user, password=PASSWORD):
    return client.post("/accounts/login/", {"login": user.email.upper(), "password": password})


def latest_link(smtp):
    deliver()
    return smtp.mails[-1].link


def test_signing_up_confirming_and_staying_signed_in_for_months(client, smtp, clock):
    form = {"name": "Åse", "email": "Aase@Example.com", "password1": PASSWORD}
    client.post("/accounts/signup/", form, headers={"Host": "localhost:1"})
    link = latest_link(smtp)
    assert link.startswith("http://127.0.0.1:8000/")
    client.get(link)
    assert not who(client).is_authenticated
    client.post(link)
    clock.shift(timedelta(days=200))
    assert who(client).name == "Åse"
    assert destinations.mailbox(who(client)).works


def test_a_forgotten_password_is_reset_by_mail(client, smtp):
    user = account()
    client.post("/accounts/password/reset/", {"email": user.email})
    form = client.get(latest_link(smtp))["Location"]
    client.post(form, dict.fromkeys(["password1", "password2"], "another long walk"))
    other = Client()
    sign_in(other, user, "another long walk")
    assert who(other) == user
    used = text_of(Client().get(smtp.mails[0].link, follow=True))
    assert "Bad Token" not in used
    assert "link" in used


def test_signing_up_with_the_address_that_i_confirmed_as_a_guest_offers_my_games(client, smtp):
    game = start()
    address = address_of(game.host)
    client.post("/accounts/signup/", {"name": "Kari", "email": address, "password1": PASSWORD})
    client.post(latest_link(smtp))
    (form,) = (form for form in forms_of(client.get("/games/").text) if "bring" in form.action)
    client.post(form.action, form.hidden | {"yes": ""})
    assert client.get(game.get_absolute_url()).status_code == 200


def test_the_time_zones_on_offer_are_places():
    page = browser_of(guest()).get("/me/notices/").text
    assert "Europe/Oslo" in page
    assert not any(name in page for name in ("localtime", "W-SU", "Zulu"))


def test_changing_the_sign_in_address_moves_the_notices_too(smtp):
    user = account()
    client = browser_of(user)
    assert user.email in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    client.post(latest_link(smtp))
    assert who(client).email == destinations.mailbox(user).address == "new@example.com"


def test_guessing_passwords_is_stopped(client):
    user = account()
    for _ in range(5):
        sign_in(client, user, "wrong")
    assert "Too many" in text_of(sign_in(client, user))
    assert not who(client).is_authenticated


def test_signing_in_never_leads_off_the_site(client):
    form = {"login": account().email, "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/accounts/login/", form)["Location"] == "/games/"
    link = links.personal_link(guest()) + "/elsewhere.example/"
    assert client.post(link)["Location"] == "/"


def test_a_personal_link_signs_in_only_on_its_button_and_on_any_number_of_devices():
    game = start()
    link = links.personal_link(game.host, game.get_absolute_url())
    for client in (Client(), Client()):
        page = client.get(link)
        assert len(forms_of(page.text)) == 1
        assert page["Referrer-Policy"] == "strict-origin"
        assert not who(client).is_authenticated
        assert client.post(link)["Location"] == game.get_absolute_url()
        assert who(client) == game.host


def test_a_link_with_one_character_changed_is_dead(client):
    link = links.personal_link(guest())
    assert client.post(link[:-2] + ("0/" if link[-2] != "0" else "1/")).status_code == 404


def test_revoking_kills_the_link_and_signs_out_whoever_used_it():
    user = guest()
    link = links.personal_link(user)
    mine = browser_of(user)
    thief = Client()
    thief.post(link)
    mine.post("/me/revoke/")
    assert who(mine) == user
    assert not who(thief).is_authenticated
    assert thief.post(link).status_code == 404


@pytest.mark.parametrize(
    "path",
    [
        "/admin/",
        "/accounts/email/",
        "/accounts/password/change/",
        "/me/delete/",
        "/me/notices/email/",
    ],
)
def test_a_link_gives_no_admin_rights_and_no_way_to_take_an_account_over(client, path):
    admin = account(is_staff=True, is_superuser=True)
    client.post(links.personal_link(admin))
    for ask in (client.get, client.post):
        assert ask(path)["Location"].startswith("/accounts/login/")
    sign_in(client, admin)
    assert client.get(path, follow=True).request["PATH_INFO"] in (path, "/me/notices/")


def test_a_guest_becomes_an_account_with_the_games_kept(smtp):
    game = start()
    browser_of(game.host).post("/me/account/", {"email": "kari@example.com"})
    assert User.objects.get(pk=game.host_id).is_guest
    link = latest_link(smtp)
    assert "too short" in text_of(Client().post(link, {"password": "kort"}))
    Client().post(link, {"password": PASSWORD})
    client = Client()
    sign_in(client, User.objects.get(email="kari@example.com"))
    assert client.get(game.get_absolute_url()).status_code == 200
    assert Client().post(link, {"password": "taken over again"}).status_code == 404


def test_a_guest_who_signs_in_can_bring_the_games_along():
    game = start()
    user = account()
    client = browser_of(game.host)
    sign_in(client, user)
    assert "Bring those games" in text_of(client.get("/games/"))
    client.post("/me/bring/", {"yes": ""})
    game.refresh_from_db()
    assert game.host == game.seats.first().user == user


def test_a_typed_code_signs_in_once_and_not_for_long(clock):
    user = guest()
    code = links.new_code(user)
    phone = Client()
    phone.post("/code/", {"code": f" {code.lower().replace(' ', '-')} "})
    assert who(phone) == user
    assert "wrong, used or too old" in text_of(Client().post("/code/", {"code": code}))
    code = links.new_code(user)
    clock.shift(timedelta(minutes=11))
    assert "wrong, used or too old" in text_of(Client().post("/code/", {"code": code}))


def test_guessing_codes_is_stopped(client):
    answers = [client.post("/code/", {"code": "AAAA AAAA"}).status_code for _ in range(31)]
    assert answers == [200] * 30 + [429]


def test_revoking_leaves_no_other_way_back_in(client, smtp):
    user = guest()
    thief = browser_of(user)
    hoarder = browser_of(user)
    thief.post("/me/account/", {"email": "thief@example.com"})
    offer = latest_link(smtp)
    thief.post("/me/notices/email/", {"email": "thief@example.com"})
    thief.post(confirmation := latest_link(smtp))
    client.post(confirmation)
    sign_in(hoarder, account())
    browser_of(user).post("/me/revoke/")
    assert not who(client).is_authenticated
    assert client.post(offer, {"password": PASSWORD}).status_code == 404
    hoarder.post("/me/bring/", {"yes": ""})
    assert User.objects.filter(pk=user.pk).exists()
    assert not user.destinations.exists()


def test_a_new_password_revokes_the_link():
    user = account()
    link = links.personal_link(user)
    client = browser_of(user)
    new = dict.fromkeys(["password1", "password2"], "another long walk")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert who(client) == user
    assert Client().post(link).status_code == 404


def test_a_stranger_cannot_use_up_the_mail_that_resets_a_password(client, smtp):
    user = account()
    for _ in range(6):
        Client().post("/new/", {"length": "days", "name": "X", "players": 8, "email": user.email})
    client.post("/accounts/password/reset/", {"email": user.email})
    assert "/password/reset/key/" in latest_link(smtp)


def test_a_lost_link_is_mailed_to_a_confirmed_address_only(client, smtp):
    user = guest(address="kari@example.com")
    answers = [client.post("/link/", {"email": f"{n}@example.com"}) for n in ("Kari", "nobody")]
    assert latest_link(smtp) == links.personal_link(user)
    assert (len(smtp.mails), answers[0].url) == (1, answers[1].url)


def test_deleting_an_account_leaves_none_of_its_addresses_anywhere(smtp):
    user = guest(address="first@mine.example")
    client = browser_of(user)
    client.post("/link/", {"email": "first@mine.example"})
    for address in ("mistyped@mine.example", "second@mine.example"):
        client.post("/me/account/", {"email": address})
    client.post(latest_link(smtp), {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "third@mine.example", "action_add": ""})
    client.post(latest_link(smtp))
    client.post("/me/notices/email/", {"email": "fourth@mine.example"})
    Client().post("/accounts/password/reset/", {"email": "third@mine.example"})
    again = {"name": "Kari", "email": "third@mine.example", "password1": PASSWORD}
    Client().post("/accounts/signup/", again)
    assert Delivery.objects.values("address").exclude(address="").distinct().count() == 4
    client.post("/me/delete/")
    for model in apps.get_models():
        assert "mine.example" not in str(list(model.objects.values())), model
