"""The lobby, and choosing a look in it."""

import pytest
from playwright.sync_api import expect

from games.rules.table import Table
from games.services import lobby
from tests.support.chromium import DESKTOP, PHONE
from tests.support.tables import guest, open_lobby

SIDEWAYS = {"width": 640, "height": 360}

expect.set_options(timeout=30_000)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_the_largest_lobby_fits_with_its_folds_open(page_of, size, check_page):
    game = open_lobby(guest("W" * 40, language="nb"), Table("SHDC", 8, 8), title="W" * 60)
    for _friend in range(20):
        lobby.sit_down(game, guest("Anne-Margrethe"))
    page = page_of(game.host, game.get_absolute_url(), size)
    for fold in page.locator(".folds > details > summary").all():
        fold.click()
    expect(page.locator(".places li")).to_have_count(32)
    check_page(page)


def test_a_friend_sees_my_new_look_and_cannot_take_it(page_of):
    game = open_lobby(guest(colour="sky", emblem="fox"))
    seat = lobby.sit_down(game, guest("Ola", colour="rose", emblem="puffin"))
    mine = page_of(seat.user, game.get_absolute_url())
    theirs = page_of(game.host, game.get_absolute_url())
    for page in (mine, theirs):
        page.locator("#fold-look summary").click()
    mine.get_by_role("button", name="Sky").click()
    expect(mine.get_by_role("button", name="Sky", pressed=True)).to_be_focused()
    expect(theirs.locator(f"#occupant-{seat.pk} .colour-sky")).to_be_visible()
    expect(theirs.get_by_role("button", name="Puffin")).to_be_disabled()


def test_a_look_is_chosen_without_javascript(page_of):
    game = open_lobby()
    page = page_of(game.host, game.get_absolute_url(), java_script_enabled=False)
    page.locator("#fold-look summary").click()
    page.get_by_role("button", name="Moose").click()
    expect(page.get_by_role("button", name="Moose", pressed=True)).to_be_visible()
    assert game.seats.get().emblem == "moose"
