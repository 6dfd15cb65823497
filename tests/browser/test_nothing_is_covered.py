"""Everything at the table has a place of its own, on every screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.rules.table import Table
from games.services.table import chat
from tests.support.chromium import DESKTOP, PHONE, SIDEWAYS, look_again, make_move
from tests.support.positions import asked_to
from tests.support.tables import answer, awaited, fresh, guest, person_at, start

FLAWS = Path(__file__).with_name("flaws.js").read_text()
CUT_NAME = re.compile(r"Kari \d+ is cut off at (360|640)")
TABLES = [Table("SH", 1, 8), Table("SHD", 2, 2), Table("SHDC", 3, 2), Table("SHDC", 8, 8)]


def flaws_of(page):
    found = []
    for size in (DESKTOP, SIDEWAYS, PHONE):
        page.set_viewport_size(size)
        found += [f"{flaw} at {size['width']}" for flaw in page.evaluate(FLAWS)]
    return found


def test_a_whole_game_with_chat_and_refusals(page_of):
    game = start(table=Table("SHDC", 2, 1))
    page = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    flaws = {}

    def answer_first(route):
        """My page sends a move that I have just made in another."""
        answer(game)
        route.fallback()

    while (game := fresh(game)).is_running:
        page.wait_for_selector(f"#live[data-version='{game.version}']")
        if awaited(game).seat.user == game.host and len(flaws) % 3 == 0:
            page.route("**/move/", answer_first, times=1)
            chat.say(game, person_at(game, 3), "Nå tror jeg at jeg vet det!")
            look_again(page)
            expect(page.locator("#said")).to_be_visible()
            make_move(page)
            expect(page.locator("#problem")).to_contain_text("already")
            flaws[game.move_count] = flaws_of(page)
            page.click("#problem")
        else:
            flaws[game.move_count] = flaws_of(page)
            answer(game)
            look_again(page)
    page.wait_for_selector("#end")
    flaws["the end"] = flaws_of(page)
    found = {move: found for move, found in flaws.items() if found}
    assert not found, str(found)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.seats} seats")
def test_every_size_of_table_fits_every_screen_in_a_war(page_of, table, check_page):
    people = [guest(language="nb") for _ in range(table.seats)]
    game = asked_to("add" if table.seats > 2 else "roll", people, table)
    page = page_of(awaited(game).seat.user, game.get_absolute_url())
    # In a crowd, a phone has room for only the beginning of each name.
    flaws = [flaw for flaw in flaws_of(page) if table.seats <= 16 or not CUT_NAME.match(flaw)]
    assert not flaws, str(flaws)
    check_page(page)
    assert make_move(page)


def test_an_open_sheet_says_that_it_is_my_turn_and_escape_leads_back(page_of):
    game = start()
    page = page_of(person_at(game, (awaited(game).seat.number + 1) % 8), game.get_absolute_url())
    page.get_by_role("link", name="Suspects").click()
    call = page.get_by_role("link", name="Your turn")
    expect(call).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Suspects")).to_be_focused()
    page.get_by_role("link", name="Chat").click()
    answer(game)
    look_again(page)
    call.click()
    expect(page.locator("#chat")).to_be_hidden()


def test_at_twice_the_size_of_text_no_seat_or_score_lies_past_the_edge(page_of):
    game = asked_to("roll")
    page = page_of(awaited(game).seat.user, game.get_absolute_url())
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    edges = page.locator(".seat, .score li, .piece").evaluate_all(
        "(all) => all.map((one) => one.getBoundingClientRect()).flatMap((b) => [b.left, b.right])"
    )
    assert 0 <= min(edges) < max(edges) <= PHONE["width"]
