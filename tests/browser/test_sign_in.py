"""Open tabs, while another tab changes who is signed in."""

import pytest
from playwright.sync_api import expect

from accounts import links
from accounts.models import User
from games.models import Message
from games.services.lobby import tables
from tests.support.programs import eventually
from tests.support.tables import PASSWORD, account, guest, open_lobby


@pytest.fixture
def game(server):
    return open_lobby(account())


def in_another_tab(page, user):
    tab = page.context.new_page()
    tab.goto(links.personal_link(user))
    tab.get_by_role("button", name="Continue as").click()
    tab.wait_for_url(lambda address: "/p/" not in address)
    tab.close()


def end_sign_in(table):
    """The table is not to notice it before its next form."""
    table.route("**/poll/*", lambda route: route.fulfill(status=204))
    table.context.clear_cookies(name="partners_session")


def say(page, text):
    page.locator("#say-text").fill(text)
    page.locator("#say-text").press("Enter")


def test_open_pages_go_on_after_a_renewed_sign_in(game, page_of, server):
    table = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    form = table.context.new_page()
    form.goto(f"{server}/new/")
    end_sign_in(table)
    in_another_tab(table, game.host)
    with table.expect_response("**/say/") as said:
        say(table, "Still here")
    assert (said.value.status, Message.objects.get().text) == (200, "Still here")
    form.locator("main form[method=post]").evaluate("form => form.requestSubmit()")
    form.wait_for_url("**/g/*/")


def test_a_table_that_was_sent_to_sign_in_comes_back_by_itself(game, page_of, server):
    table = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    end_sign_in(table)
    say(table, "Anybody?")
    table.wait_for_url(lambda address: "/accounts/login/" in address)
    in_another_tab(table, game.host)
    table.evaluate("dispatchEvent(new Event('focus'))")
    table.wait_for_url(server + game.get_absolute_url())


def test_an_open_page_never_acts_for_the_next_person(game, page_of):
    page = page_of(game.host, "/me/delete/", expect_errors=True)
    in_another_tab(page, guest("Ola"))
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_role("heading")).to_contain_text("nothing was done")
    assert User.objects.count() == 2


def sign_in_again(page, user):
    page.wait_for_url(lambda address: "/accounts/login/" in address)
    page.locator("[name=login]").fill(user.email)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")


def test_what_was_typed_is_back_after_signing_in_again_and_only_for_its_writer(game, page_of):
    table = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    end_sign_in(table)
    say(table, "Så lenge")
    sign_in_again(table, game.host)
    expect(table.locator("#say-text")).to_have_value("Så lenge")
    ola = account("Ola")
    tables.sit_down(game, ola)
    end_sign_in(table)
    say(table, "Not for Ola")
    sign_in_again(table, ola)
    table.wait_for_url("**/g/*/")
    expect(table.locator("#say-text")).to_have_value("")
    assert table.evaluate("JSON.parse(sessionStorage.drafts).pages") == {}


def test_a_whole_form_is_back_after_signing_in_again(game, page_of):
    page = page_of(game.host, "/me/", expect_errors=True)
    end_sign_in(page)
    page.get_by_label("Four-colour deck").uncheck()
    page.get_by_label("Your name").fill("Kari Å")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    sign_in_again(page, game.host)
    expect(page.get_by_label("Your name")).to_have_value("Kari Å")
    saved = User.objects.filter(name="Kari", four_colours=False)
    eventually(lambda: page.wait_for_timeout(20) or saved.exists())
