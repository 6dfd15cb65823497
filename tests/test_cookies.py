"""The site's cookies have names of their own, and a sign-in lasts for as long as one plays."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.tables import browser_of, guest, open_lobby, session_of

pytestmark = pytest.mark.django_db


def test_another_django_app_on_the_machine_signs_nobody_out():
    browser = Client()
    browser.post("/new/", {"name": "Kari", "length": "days"}, follow=True)
    browser.post("/me/delete/")
    assert all(name.startswith("partners_") for name in browser.cookies)
    lobby = open_lobby()
    browser = browser_of(lobby.host)
    browser.cookies.load({"sessionid": "a" * 32, "csrftoken": "b" * 32})
    page = browser.get(lobby.get_absolute_url())
    assert (page.status_code, {"sessionid", "csrftoken"} & set(page.cookies)) == (200, set())


def test_a_browser_with_the_former_cookies_keeps_its_sign_in_its_forms_and_its_language():
    lobby = open_lobby(guest())
    browser = Client(enforce_csrf_checks=True)
    former = {"sessionid": session_of(lobby.host), "csrftoken": "a" * 32, "django_language": "nb"}
    browser.cookies.load(former)
    cookie = browser.get("/rules/").cookies[settings.SESSION_COOKIE_NAME]
    assert (cookie["httponly"], cookie["max-age"]) == (True, settings.SESSION_COOKIE_AGE)
    browser.cookies.load(dict.fromkeys(former, "x" * 32))
    form = {"text": "Hei", "csrfmiddlewaretoken": "a" * 32}
    browser.post(f"{lobby.get_absolute_url()}say/", form)
    assert lobby.messages.get().author == lobby.host
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    page = browser.get("/rules/")
    assert (page["Content-Language"], settings.SESSION_COOKIE_NAME in page.cookies) == ("nb", False)


def test_playing_renews_a_sign_in_once_a_day_and_looking_writes_nothing(clock):
    lobby = open_lobby()
    browser, table = browser_of(lobby.host), lobby.get_absolute_url()
    clock.shift(timedelta(days=364))
    with CaptureQueriesContext(connection) as queries:
        browser.get(table)
        first, second = (browser.post(f"{table}say/", {"text": text}) for text in ("Hei", "Hå"))
    assert sum(query["sql"].startswith('UPDATE "django_session"') for query in queries) == 1
    assert first.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == settings.SESSION_COOKIE_AGE
    assert settings.SESSION_COOKIE_NAME not in second.cookies
    clock.shift(timedelta(days=364))
    assert browser.get(table).status_code == 200
