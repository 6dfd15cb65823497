"""A site with no admin prints a link that makes one."""

import logging

import pytest
from django.test import Client

from accounts import first_admin
from accounts.models import User
from config.logs import RedactingFormatter
from config.ops import welcome
from tests.support.pages import text_of
from tests.support.tables import PASSWORD, account, browser_of, guest, start

pytestmark = pytest.mark.django_db
FORM = {"name": "Åse", "email": " Ase@Example.org ", "password": PASSWORD}


def test_the_link_makes_one_admin_who_is_signed_in_and_can_sign_in_again(client, settings):
    link = list(welcome.notes_for_a_plain_start())[-1].split()[-1]
    path = link.removeprefix(settings.SITE_URL)
    assert (client.get(path).status_code, User.objects.count()) == (200, 0)
    assert "too short" in text_of(client.post(path, FORM | {"password": "abc"}))
    client.post(path, FORM)
    assert client.get("/admin/").status_code == 200
    other = Client()
    other.post("/accounts/login/", {"login": "ase@example.org", "password": PASSWORD})
    assert other.get("/admin/").status_code == 200
    assert first_admin.new_path() is None
    assert "has an admin" in text_of(Client().post(path, FORM | {"email": "per@example.org"}))
    User.objects.update(is_superuser=False)
    assert Client().get(path).status_code == 404


def test_only_the_latest_link_works_and_for_a_day(client, clock):
    earlier, latest = first_admin.new_path(), first_admin.new_path()
    assert [client.get(path).status_code for path in (earlier, latest)] == [404, 200]
    clock.shift(first_admin.LASTS * 1.01)
    assert "Start the site again" in text_of(client.post(latest, FORM))


def test_an_account_becomes_the_admin_only_with_its_own_password(client):
    kari, path = account(), first_admin.new_path()
    form = FORM | {"email": kari.email}
    assert "Give its password" in text_of(client.post(path, form | {"password": PASSWORD + "!"}))
    client.post(path, form)
    assert list(User.objects.filter(is_superuser=True)) == [kari]


def test_a_host_who_has_played_as_a_guest_is_offered_those_games():
    start([kari := guest("Kari")])
    assert browser_of(kari).post(first_admin.new_path(), FORM).url.startswith("/me/bring/")


def test_the_link_stays_out_of_the_log():
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {first_admin.new_path()}"})
    assert RedactingFormatter().format(record).endswith("/first-admin/…/")
