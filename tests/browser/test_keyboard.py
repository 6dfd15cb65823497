"""Playing with the keyboard alone."""

import pytest
from playwright.sync_api import expect

from games.services.table import unattended
from tests.support.chromium import DESKTOP, PHONE, look_again, moves_shown
from tests.support.positions import SMALL, asked_to
from tests.support.tables import awaited, fresh, start

ASKED = "#live:not([data-rewind-to]) form[id^=answer]"


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard can't reach {selector}")


def move_by_keyboard(page):
    form = "#" + page.get_attribute(ASKED, "id")
    if page.query_selector(f"{form} [type=radio]"):
        tab_to(page, f"{form} [type=radio]")
        page.keyboard.press("ArrowRight")
    tab_to(page, f"{form} .go")
    page.keyboard.press("Enter")
    page.wait_for_selector(form, state="detached")


def test_practice_is_begun_from_the_home_page(server, new_page, size):
    page = new_page(size)
    page.goto(server)
    tab_to(page, "form[action='/practice/'] button")
    page.keyboard.press("Enter")
    expect(page.locator(".seat")).to_have_count(8)


@pytest.mark.parametrize(
    "size", [pytest.param(PHONE, marks=pytest.mark.whole_story), DESKTOP], ids=["phone", "desktop"]
)
def test_a_whole_game_is_played(page_of, size):
    game = start(1, SMALL)
    page = page_of(game.host, game.get_absolute_url(), size)
    while fresh(game).is_running:
        if awaited(game).seat.user:
            move_by_keyboard(page)
        unattended.move(game.pk)
        look_again(page)
    expect(page.locator("#spoken")).to_contain_text("The game is won by")
    expect(page.locator("#live:not([data-rewind-to]) a[download]")).to_be_attached()
    assert page.evaluate("document.activeElement.closest('#move') !== null")
    assert moves_shown(page) == list(range(game.move_count, fresh(game).move_count + 1))


@pytest.mark.parametrize("action", ["roll", "remove", "add", "crown"])
def test_each_move_of_a_war_is_made(page_of, action):
    game = asked_to(action)
    seat = awaited(game).seat
    move_by_keyboard(page_of(seat.user, game.get_absolute_url()))
    assert game.moves.filter(index=game.move_count, seat=seat.number, action=action).exists()
