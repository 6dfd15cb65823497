"""What an admin says to all players, and what the site says that it stores."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Banner
from tests.support.admin import moderator, superuser
from tests.support.pages import forms_of, text_of
from tests.support.tables import browser_of, guest, open_lobby, start

WORDS = {"text": "Down <b>tonight</b>", "text_nb": "Nede i kveld"}


def test_an_admins_banner_shows_at_once_as_text_in_each_readers_language(
    client, django_capture_on_commit_callbacks
):
    assert "tonight" not in client.get("/").text
    assert browser_of(moderator()).post("/admin/accounts/banner/add/", WORDS).status_code == 403
    with django_capture_on_commit_callbacks(execute=True):
        browser_of(superuser()).post("/admin/accounts/banner/add/", WORDS)
    assert "Down &lt;b&gt;tonight" in client.get("/").text
    assert "Nede i kveld" in browser_of(guest(language="nb")).get("/games/").text


def test_a_banner_ends_by_itself_and_leaves_the_one_before(client, clock):
    Banner.objects.create(text="Welcome")
    clock.shift(1)
    Banner.objects.create(**WORDS, until=timezone.now() + timedelta(seconds=5))
    assert "tonight" in client.get("/").text
    clock.shift(5)
    page = client.get("/").text
    assert ("tonight" in page, "Welcome" in page) == (False, True)


def test_at_a_table_it_is_the_hint_until_dismissed_and_comes_back_when_changed():
    banner = Banner.objects.create(**WORDS)
    game = start()
    path = game.get_absolute_url()
    browser = browser_of(game.host)
    assert "tonight" in browser.get(open_lobby(game.host).get_absolute_url()).text
    (hint,) = (form for form in forms_of(browser.get(path).text) if "hint" in form.action)
    browser.post(hint.action, {**hint.hidden, "kind": "banner"})
    assert "tonight" not in browser.get(path).text
    banner.save()
    Banner.forget()
    assert "tonight" in browser.get(path).text


def test_the_site_says_what_it_stores_for_how_long_and_whom_to_contact(client, settings):
    assert 'href="/privacy/"' in client.get("/").text
    page = text_of(client.get("/privacy/"))
    assert "Which notices were sent to you For 30 days." in page
    assert "has not given an address" in page
    settings.CONTACT = "Åse <b>, aase@example.org"
    page = client.get("/privacy/").text
    assert "Åse &lt;b&gt;" in page
    assert 'href="mailto:aase@example.org"' in page
