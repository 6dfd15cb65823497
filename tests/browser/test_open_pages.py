"""An open page is never wrong, and never undoes what its reader has typed, chosen or opened."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game, Pace
from games.services.groups import next_game
from games.services.lobby import tables
from games.services.table import chat, presence
from tests.served.tables import set_tables
from tests.support.chromium import DESKTOP, hurry, look_again, make_move, notes_of, stop_the_clock
from tests.support.links import invite_key, link_key
from tests.support.positions import asked_to, finished, skip_until
from tests.support.tables import (
    awaited,
    fresh,
    guest,
    open_lobby,
    person_at,
    play_until,
    start,
    view_for,
)

from .test_stream import SET_HIDDEN


def test_moves_come_down_the_stream_and_only_the_seat_that_is_asked_fetches(site, new_page):
    (table,) = set_tables(site.start(), "dealt")
    (leader,) = table.awaited
    me = (leader + 4) % 8
    page = new_page(DESKTOP)
    hurry(page)
    page.context.add_cookies(
        [{"name": "partners_session", "value": table.sessions[me], "url": site.url}]
    )
    page.goto(table.url)
    expect(page.locator("#live:not([data-rewind-to]) .seat[data-here]")).to_have_count(1)
    expect(page.locator("#planning")).to_be_attached()
    page.wait_for_load_state("load")
    seats = page.locator(".seat").evaluate_all("(all) => all.map(({ id }) => id)")
    fetches = []
    page.on(
        "response", lambda got: "/poll/" in got.url and got.status == 200 and fetches.append(got)
    )
    for moves in (1, 2, 3):
        table.move((leader + moves - 1) % 8)
        expect(page.locator("#stage")).to_have_attribute("data-move", str(moves))
        awaited_name = page.inner_text(f"#seat-{(leader + moves) % 8} .awaited bdi")
        expect(page.locator("#request")).to_contain_text(f"Waiting for {awaited_name}")
    assert not fetches
    assert page.locator(".seat").evaluate_all("(all) => all.map(({ id }) => id)") == seats
    expect(page.locator(".partner:visible, .you:visible")).to_have_count(2)

    table.move((leader + 3) % 8)
    expect(page.locator("form[id^=answer]")).to_be_attached()
    assert len(fetches) == 1
    page.get_by_role("link", name="Log").click()
    expect(page.locator("#log .played")).to_have_count(4)


def test_after_an_upgrade_the_table_renews_itself_and_loses_nothing(page_of, monkeypatch):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), DESKTOP)
    page.locator(".hand input").nth(3).check()
    page.click("#open-chat")
    page.fill("#say-text", "Halvferdig")
    monkeypatch.setattr("config.release.staticfiles_storage.manifest_hash", "a-new-release")
    expect(page.locator("body")).to_have_attribute("data-release", "a-new-release")
    expect(page.locator("#say-text")).to_be_visible()
    expect(page.locator("#say-text")).to_have_value("Halvferdig")
    expect(page.locator(".hand input").nth(3)).to_be_checked()


def test_a_hidden_lobby_calls_when_its_game_asks_who_is_here(page_of):
    game = open_lobby(pace=Pace.LIVE)
    game.seats.update(sat_down_at=timezone.now() - timedelta(hours=1))
    tables.sit_down(game, friend := guest("Ola"))
    page = page_of(game.host, game.get_absolute_url())
    page.evaluate("document.addEventListener('table:my-turn', () => (window.isCalled = true))")
    page.evaluate(SET_HIDDEN, True)
    for number in range(game.size - 2):
        tables.sit_down(game, guest(f"{friend.name} {number}"))
    look_again(page)
    expect(page).to_have_title(re.compile("Are you there?"))
    assert page.evaluate("isCalled")


def test_a_first_visit_shows_the_set_time_in_the_browsers_zone(server, new_page):
    game = open_lobby()
    starts_at = (timezone.now() + timedelta(days=1)).replace(hour=10, minute=17)
    Game.objects.update(starts_at=starts_at)
    for key in (link_key(game.group), invite_key(game)):
        page = new_page(timezone_id="Asia/Tokyo")
        page.goto(f"{server}/join/{key}/")
        expect(page.locator("main")).to_contain_text("19:17 JST")


def test_a_groups_page_and_my_games_follow_the_group_and_keep_what_i_am_doing(page_of):
    game = finished([guest(), ola := guest("Ola")])
    group_page = page_of(game.host, game.group.get_absolute_url())
    group_page.click("#fold-invite summary")
    link = group_page.get_by_label("Invite link", exact=True)
    link.focus()
    my_games = page_of(game.host, "/games/")
    next_game.play_again(game, ola, "")
    expect(group_page.locator(".current")).to_contain_text("Game 2")
    expect(my_games.locator("#my-games")).to_contain_text("The next game is open")
    expect(link).to_be_focused()


def test_an_open_sheet_follows_the_game(page_of):
    game = start()
    me = person_at(game, (awaited(game).seat.number + 1) % 8)
    page = page_of(me, game.get_absolute_url(), DESKTOP)
    page.click("#open-suspects")
    notes_of(page).fill("Kari er ")
    expect(page.locator("#suspects .save-status")).to_have_text("Saved.")
    evidence = page.locator("#suspects fieldset").first
    before = evidence.inner_text()
    play_until(game, lambda _: view_for(game, None).tricks)
    game = fresh(game)
    expect(page.locator("#stage")).to_have_attribute("data-move", str(game.move_count))
    expect(evidence).not_to_have_text(before, use_inner_text=True)
    expect(page.locator("#suspects textarea")).to_have_value("Kari er ")


def test_a_guess_that_comes_too_late_is_not_left_ticked(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), DESKTOP, expect_errors=True)
    stop_the_clock(page)
    page.click("#open-suspects")
    guess = page.locator("#suspects [type=radio]:not([value=''])").first
    guess.wait_for(state="attached")
    skip_until(game, lambda state: state.winner)
    guess.click()
    expect(page.locator("#suspects .save-status.error")).to_be_visible()
    expect(guess).not_to_be_checked()


def test_the_way_back_from_autopilot_stays_while_the_show_plays(page_of):
    game = start()
    presence.choose_autopilot(game, game.host)
    page = page_of(game.host, game.get_absolute_url(), hurried=False)
    stop_the_clock(page)
    play_until(game, lambda _: view_for(game, None).tricks)
    look_again(page)
    expect(page.locator("#skip")).to_be_visible()
    expect(page.get_by_role("button", name="Take my seat back")).to_be_visible()


WITHOUT_POPOVERS = """
  for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
"""


@pytest.mark.parametrize(
    ("lack", "has_script"), [(WITHOUT_POPOVERS, True), ("delete AbortSignal.timeout", False)]
)
def test_an_older_browser_can_play_and_open_the_sheets(page_of, lack, has_script):
    game = asked_to("play")
    chat.say(game, game.host, "Hei der")
    page = page_of(awaited(game).seat.user, game.get_absolute_url())
    page.add_init_script(lack)
    page.reload()
    expect(page.get_by_role("link", name="Refresh")).to_have_count(0 if has_script else 1)
    page.click("#open-chat")
    expect(page.get_by_text("Hei der")).to_be_visible()
    page.locator("#chat").get_by_role("link", name="Close").click()
    expect(page.get_by_text("Hei der")).to_be_hidden()
    assert make_move(page)
    expect(page.locator("#stage")).to_have_attribute("data-move", str(game.move_count + 1))


def test_signing_out_elsewhere_takes_my_hand_off_an_open_table(site, new_page):
    (table,) = set_tables(site.start(), "dealt")
    page = new_page(expect_errors=True)
    cookie = {"name": "partners_session", "value": table.sessions[1], "url": site.url}
    page.context.add_cookies([cookie])
    page.goto(table.url)
    expect(page.locator(".seat[data-here]")).to_have_count(1)
    table.post(1, "../../accounts/logout/")
    expect(page).to_have_url(re.compile("/login/"))


def test_a_note_that_could_not_be_saved_is_saved_once_the_site_is_back(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    page.click("#open-suspects")
    notes_of(page)
    page.route("**/notebook/", lambda route: route.abort(), times=1)
    notes_of(page).fill("Kari lurer")
    expect(page.locator("#suspects .save-status")).to_contain_text("not saved")
    expect(page.locator("#suspects .save-status")).to_have_text("Saved.")
