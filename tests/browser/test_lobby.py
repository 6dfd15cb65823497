"""The lobby: choosing a look in it, changing it, and starting it."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.rules.table import Table
from games.services.lobby import tables
from tests.support.chromium import DESKTOP, PHONE, look_again
from tests.support.tables import awaited, guest, open_lobby, play_until

SIDEWAYS = {"width": 640, "height": 360}


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_the_largest_lobby_fits_with_its_folds_open(page_of, size, check_page):
    game = open_lobby(guest("W" * 40, language="nb"), Table("SHDC", 8, 8), title="W" * 60)
    for _friend in range(20):
        tables.sit_down(game, guest("Anne-Margrethe"))
    page = page_of(game.host, game.get_absolute_url(), size)
    for fold in page.locator(".folds > details > summary").all():
        fold.click()
    expect(page.locator(".places li")).to_have_count(32)
    check_page(page)


def test_a_friend_sees_my_new_look_and_cannot_take_it(page_of):
    game = open_lobby(guest(colour="sky", emblem="fox"))
    seat = tables.sit_down(game, guest("Ola", colour="rose", emblem="puffin"))
    mine = page_of(seat.user, game.get_absolute_url())
    theirs = page_of(game.host, game.get_absolute_url())
    for page in (mine, theirs):
        page.locator("#fold-table > summary").click()
    mine.get_by_role("button", name="Sky").click()
    expect(mine.get_by_role("button", name="Sky", pressed=True)).to_be_focused()
    expect(theirs.locator(f"#occupant-{seat.pk} .colour-sky")).to_be_visible()
    expect(theirs.get_by_role("button", name="Puffin")).to_be_disabled()


def test_a_look_is_chosen_without_javascript(page_of):
    game = open_lobby()
    page = page_of(game.host, game.get_absolute_url(), java_script_enabled=False)
    page.locator("#fold-table > summary").click()
    page.get_by_role("button", name="Moose").click()
    expect(page.locator(".places use[href$=moose]")).to_be_visible()
    assert game.seats.get().emblem == "moose"


def test_typing_five_players_gives_the_usual_table_for_them(page_of):
    page = page_of(guest(), "/new/")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("How many will play?").click()
    page.keyboard.type("5")
    expect(page.locator("#lengths")).to_contain_text("3 teams of 2")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".places li")).to_have_count(6)
    expect(page.locator(".places .bot-sign")).to_have_count(1)


def test_the_host_changes_the_table_and_starts_it_and_a_friend_says_here(page_of, check_page):
    game = open_lobby()
    seat = tables.sit_down(game, guest("Ola"))
    game.seats.update(sat_down_at=timezone.now() - timedelta(hours=1))
    host = page_of(game.host, game.get_absolute_url())
    friend = page_of(seat.user, game.get_absolute_url())
    host.get_by_role("link", name="Change the table").click()
    host.get_by_label("How many will play?").fill("5")
    expect(host.locator("#lengths")).to_contain_text("with 1 bot")
    host.get_by_label("Tonight").check()
    check_page(host)
    host.get_by_role("button", name="Change the table").click()
    expect(friend.locator("#lobby-news")).to_contain_text("Live: a minute a turn")
    host.get_by_role("button", name="Start with those here").click()
    expect(host.locator("#roll-call")).to_contain_text("No answer yet from Ola.")
    expect(friend.locator("#here")).to_be_in_viewport(ratio=1)
    check_page(friend)
    friend.get_by_role("button", name="I’m here").click()
    expect(host.locator("#roll-call")).to_have_count(0)
    play_until(game, lambda _: True)  # a bot may lead
    for page in (host, friend):
        look_again(page)
    on_the_clock = host if awaited(game).seat.user == game.host else friend
    expect(on_the_clock.locator("#countdown")).not_to_be_empty()
