"""Share buttons, and the question of how I want to be told."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.delivery import destinations
from accounts.models import Destination
from games.services import links
from tests.support.links import invite_key, screen_key, share_key
from tests.support.positions import finished
from tests.support.sharing import newcomer
from tests.support.tables import awaited, open_lobby, start

WHOLE_BROWSER = True  # the headless shell has no push

SHARE_SHEET = "() => { navigator.share = async ({ text }) => { window.shared = text; }; }"
PLAIN_HTTP = """() => {
    delete Navigator.prototype.share;
    delete Navigator.prototype.clipboard;
    document.addEventListener("copy", ({ target }) => { window.copied = target.value; });
}"""
MESSENGER = "Mozilla/5.0 (Linux; Android 14; wv) Chrome/126.0 Mobile [FB_IAB/Orca-Android;]"


def test_an_invitation_goes_to_the_share_sheet_or_else_is_copied(page_of):
    game = open_lobby()
    page = page_of(game.host, game.get_absolute_url())
    button = page.locator("[data-share]")
    page.evaluate(SHARE_SHEET)
    button.click()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared.endswith(f"/join/{invite_key(game)}/")
    page.reload()
    page.evaluate(PLAIN_HTTP)
    button.click()
    expect(button).to_have_text("Copied")
    assert page.evaluate("window.copied") == shared


def test_one_tap_shares_a_result_that_had_no_link(page_of, check_page):
    game = finished()
    page = page_of(game.host, f"/g/{game.code}/story/")
    page.evaluate(SHARE_SHEET)
    page.get_by_role("button", name="Share the result").click()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared.endswith(f"/story/?key={share_key(game)}")
    check_page(page)
    page.get_by_role("button", name="Withdraw the link").click()
    expect(page.get_by_role("status").first).to_have_text("No link opens this game any more.")
    assert not share_key(game)


def test_a_nudge_is_shared_from_the_table_and_offered_for_those_out_of_reach(page_of, check_page):
    game = start()
    Destination.objects.filter(user=awaited(game).seat.user).delete()
    page = page_of(game.seats.filter(prompt=None).first().user, game.get_absolute_url())
    page.evaluate(SHARE_SHEET)
    page.locator("#open-more").first.click()
    page.get_by_role("button", name="Nudge in your chat").click()
    assert "Waiting for" in page.wait_for_function("() => window.shared").json_value()
    page.get_by_role("button", name="Nudge", exact=True).click()
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport()
    check_page(page)


def test_without_javascript_the_text_is_there_to_be_copied(page_of):
    game = finished()
    page = page_of(game.host, f"/g/{game.code}/story/", java_script_enabled=False)
    page.get_by_role("button", name="Share the result").click()
    expect(page.get_by_label("Text for your chat")).to_be_visible()
    assert share_key(game) in page.get_by_label("Text for your chat").input_value()


def test_push_is_the_first_way_where_the_browser_has_it(page_of, size, check_page):
    game = open_lobby(newcomer())
    page = page_of(game.host, game.get_absolute_url(), size, permissions=["notifications"])
    expect(page.get_by_role("button", name="Turn on push")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport()
    expect(page.get_by_label("Your email address")).to_be_hidden()
    check_page(page)
    page.get_by_role("button", name="Email me instead").click()
    expect(page.get_by_label("Your email address")).to_be_focused()


@pytest.mark.parametrize("device", [{"user_agent": MESSENGER}, {"java_script_enabled": False}])
def test_email_is_the_one_way_in_a_chat_app_and_without_javascript(page_of, device):
    game = open_lobby(newcomer())
    page = page_of(game.host, game.get_absolute_url(), permissions=["notifications"], **device)
    expect(page.get_by_role("button", name="Turn on push")).to_be_hidden()
    page.get_by_label("Your email address").fill("kari@example.com")
    page.get_by_role("button", name="Email me").click()
    expect(page.locator(".flash")).to_contain_text("Open the mail")
    assert destinations.mailbox(game.host).address == "kari@example.com"


def test_at_a_dealt_table_the_question_waits_for_a_tap(page_of, check_page):
    game = start([newcomer()])
    page = page_of(game.host, game.get_absolute_url())
    expect(page.locator("#tell-me")).to_be_hidden()
    page.get_by_role("link", name="How shall we tell you").click()
    check_page(page)
    page.get_by_role("button", name="No thanks").click()
    expect(page.locator("#tell-me, #hint-tell_me")).to_have_count(0)


def test_a_screen_that_is_left_open_says_when_its_link_has_ended(server, new_page):
    game = finished()
    links.allow_screen(game, game.host)
    key = screen_key(game)
    page = new_page(expect_errors=True)
    page.clock.install()
    page.goto(f"{server}{game.get_absolute_url()}?key={key}")
    game.links.update(ends_at=timezone.now())
    page.clock.fast_forward("05:00")
    expect(page.get_by_role("heading", name="This shared screen has ended")).to_be_visible()
