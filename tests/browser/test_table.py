"""The table at rest: what it shows, and what a player does at it."""

import re

import pytest
from playwright.sync_api import expect

from games import guide
from games.models import Notebook, Plan
from games.services.table import chat
from tests.support.chromium import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    hurry,
    look_again,
    make_move,
    moves_shown,
    notes_of,
    record_the_show,
    stop_the_clock,
)
from tests.support.positions import asked_to, position
from tests.support.tables import answer, awaited, guest, person_at, start


def next_player(game):
    return person_at(game, (awaited(game).seat.number + 1) % game.size)


def test_the_guided_game_shows_every_move_and_leads_to_practice(server, new_page, check_both_sizes):
    page = new_page()
    hurry(page)
    record_the_show(page)
    page.goto(server)
    page.get_by_role("link", name="Learn in two minutes").click()
    for step in range(guide.LAST_STEP):
        expect(page.locator(".lesson")).to_contain_text(guide.STEPS[step].text)
        assert page.url.endswith(f"/learn/?step={step}" if step else "/learn/")
        if step in (0, 4, 6):
            check_both_sizes(page)
        if radio := page.query_selector("#move [type=radio]:enabled"):
            radio.press("Space")
        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            expect(page.locator(".go")).to_be_in_viewport(ratio=1)
        page.press(".go", "Enter")
    expect(page.get_by_role("button", name="Practise against bots")).to_be_visible()
    assert moves_shown(page) == list(range(len(guide.moves_before(guide.LAST_STEP)) + 1))
    assert [state["cue"] for state in page.evaluate("shown")][-2:] == ["crown", "point"]


@pytest.mark.parametrize("action", ["play", "roll", "remove", "add", "crown"])
def test_score_trick_hand_and_move_are_visible_without_scrolling(page_of, action, check_page):
    people = [guest(f"Kristoffer-Alexander {n}") for n in range(8)]
    game = asked_to(action, people, after_tricks=1)
    page = page_of(awaited(game).seat.user, game.get_absolute_url())
    for size in (PHONE, SIDEWAYS, DESKTOP):
        page.set_viewport_size(size)
        for part in (".score", ".seat", ".hand", ".go", ".tools"):
            expect(page.locator(part).last).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        check_page(page)


def test_a_die_lies_by_its_card_and_a_tap_on_a_card_picks_its_seat(page_of, size):
    game = asked_to("remove")
    remover = awaited(game).seat
    page = page_of(remover.user, game.get_absolute_url(), size)
    expect(page).to_have_title("(1) Your turn · Fredagsspill · Secret Partners")
    mine = page.locator(f"#contender-{remover.number}")
    expect(mine.get_by_label("die showing 2")).to_be_visible()
    expect(mine).to_contain_text("removes one")
    page.get_by_role("link", name="More").click()
    page.get_by_text("Dice help").click()
    expect(page.get_by_text("Each 2 removes someone from the war.")).to_be_in_viewport()
    page.keyboard.press("Escape")
    mine.locator(".card").click(position={"x": 5, "y": 5})
    page.click(".go")
    expect(page.locator("#spoken")).to_contain_text(f"{remover.name} rolled 2 and chose to leave")


def test_a_tap_on_a_card_only_picks_it_and_says_what_it_would_do(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), has_touch=True)
    page.locator("[name=play]").first.dblclick()
    expect(page.locator(":checked ~ .effect")).to_contain_text("Highest so far. If it holds")
    assert not game.moves.exists()


def test_a_card_is_planned_with_one_tap_and_cleared_with_another(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), PHONE, has_touch=True)
    number = awaited(game).seat.number
    make_move(page)
    card = page.locator("[name=plan]").nth(4)
    value = card.get_attribute("value")
    card.tap()
    expect(page.locator(".planned")).to_contain_text("Next:")
    assert Plan.objects.get(seat__number=number).cards == [[1, value]]
    page.get_by_role("button", name="Clear the plan").tap()
    expect(page.locator(".planned")).to_contain_text("Tap the card")
    assert Plan.objects.get().cards == []


def test_a_second_tap_on_roll_finds_nothing_under_the_finger(page_of):
    game = position(lambda state: state.war and state.war.action == "roll")
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), has_touch=True)
    stop_the_clock(page)
    button = page.locator(".go").bounding_box()
    spot = [button["x"] + button["width"] / 2, button["y"] + button["height"] / 2]
    page.touchscreen.tap(*spot)
    expect(page.locator("#planning")).to_be_attached()
    is_on_the_dock = f"Boolean(document.elementFromPoint(...{spot}).closest('#move, #skip'))"
    page.clock.run_for(250)
    assert not page.evaluate(is_on_the_dock)
    page.clock.run_for(500)
    assert page.evaluate(is_on_the_dock)


def test_suspects_is_a_sheet_that_keeps_what_is_typed(page_of, size, check_page):
    game = start()
    page = page_of(next_player(game), game.get_absolute_url(), size)
    page.get_by_role("link", name="Suspects").click()
    notes_of(page).fill("Åse er spar")
    check_page(page)
    page.keyboard.press("Escape")
    page.locator("[name=plan]").first.click()
    expect(page.locator(".planned")).to_contain_text("Next:")
    page.get_by_role("link", name="Suspects").click()
    expect(notes_of(page)).to_have_value("Åse er spar")
    assert Notebook.objects.get().text == "Åse er spar"
    assert page.url.endswith(game.get_absolute_url())


def test_a_save_on_its_way_holds_back_only_its_own_sheet(page_of):
    def leave_saves_unanswered(route):
        if "autosave" not in route.request.headers:
            route.fallback()

    game = start()
    page = page_of(next_player(game), game.get_absolute_url())
    page.get_by_role("link", name="Suspects").click()
    notes_of(page).fill("Åse er spar")
    page.route("**/*", leave_saves_unanswered)
    with page.expect_request(lambda request: "autosave" in request.headers):
        page.keyboard.press("Escape")
    page.get_by_role("link", name="More").click()
    page.get_by_role("link", name="How much am I asked?").click()
    expect(page.get_by_role("button", name="Ask me everything")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Suspects").click()
    expect(notes_of(page)).to_have_value("Åse er spar")


def test_an_update_takes_away_no_focus_selection_or_half_typed_text(page_of, size):
    game = start()
    me = awaited(game).seat.user
    other = next_player(game)
    page = page_of(me, game.get_absolute_url(), size)
    page.locator("[name=play]").nth(2).check()
    chat.say(game, other, "Første")
    look_again(page)
    expect(page.locator("#said bdi")).to_have_text([other.name, "Første"])
    expect(page.locator("[name=play]").nth(2)).to_be_focused()
    page.get_by_role("link", name="Chat 1 new").click()
    page.fill("#say-text", "Jeg tror at")
    chat.say(game, other, "<b>" + "W" * 900 + " \u202eשלום")
    expect(page.locator("#messages")).to_contain_text("<b>WWW")
    expect(page.locator("#say-text")).to_be_focused()
    expect(page.locator("[name=play]").nth(2)).to_be_checked()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.type(" Åse er spar")
    page.keyboard.press("Enter")
    expect(page.locator("#messages")).to_contain_text("Jeg tror at Åse er spar")
    expect(page.locator("#say-text")).to_have_value("")


def test_a_message_that_is_too_long_is_refused_and_kept(page_of):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), expect_errors=True)
    page.get_by_role("link", name="Chat").click()
    page.fill("#say-text", "x" * 1001)
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("the limit is 1000")
    expect(page.locator("#say-text")).to_have_value("x" * 1001)


def test_one_button_hides_my_secrets_also_after_an_update_and_a_reload(page_of):
    game = start()
    page = page_of(next_player(game), game.get_absolute_url())
    page.get_by_label("Hide my secrets").check()
    answer(game)
    page.wait_for_selector("form[id^=answer]", state="attached")
    expect(page.get_by_text("Your secrets are hidden.")).to_be_visible()
    for _ in range(2):
        expect(page.locator(".secret:visible")).to_have_count(0)
        expect(page.locator("#move .card:visible")).to_have_count(0)
        page.reload()


def test_a_lost_connection_and_a_failed_move_are_said(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), expect_errors=True)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_contain_text("connection is lost")
    page.locator("[name=play]").first.check()
    page.click(".go")
    expect(page.locator("#offline")).to_contain_text("did not reach the site")
    page.context.set_offline(False)
    make_move(page)
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize(
    ("fate", "note", "words"),
    [("continue_", "#problem", "already"), ("abort", "#offline", "did not reach the site")],
)
def test_a_slow_move_is_answered_though_the_table_has_moved_on(page_of, fate, note, words):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), expect_errors=True)
    held = []
    page.route("**/move/", lambda route: held.append(route))
    page.locator("[name=play]").first.check()
    page.click(".go")
    answer(game)
    look_again(page)
    getattr(held[0], fate)()
    expect(page.locator(note)).to_contain_text(words)
    expect(page.locator("form[id^=answer]")).to_have_count(0)
    expect(page.locator("#live")).to_have_count(1)


def test_a_screen_reader_is_told_each_step_and_my_turn_and_nothing_stray(page_of):
    game = start()
    page = page_of(next_player(game), game.get_absolute_url())
    answer(game)
    look_again(page)
    expect(page.locator("#spoken p")).to_have_text([re.compile("played the"), "Play a card."])


def test_without_javascript_i_get_the_table_and_the_recap_and_can_move(page_of):
    game = asked_to("play", after_tricks=2)
    me = awaited(game).seat.user
    page = page_of(me, game.get_absolute_url(), away=True, java_script_enabled=False)
    expect(page.locator("#stage")).to_be_visible()
    expect(page.locator(".recap")).to_contain_text("Points:")
    page.locator(".recap").get_by_label("Dismiss").click()
    page.get_by_role("link", name="Log").click()
    expect(page.locator("#log")).to_be_visible()
    page.get_by_role("link", name="Close").click()
    page.locator("[name=play]").first.check()
    page.click(".go")
    expect(page.locator("#stage")).to_have_attribute("data-move", str(game.move_count + 1))


def test_on_a_desktop_the_chat_stays_open_beside_the_table(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), DESKTOP)
    page.get_by_role("link", name="Log").click()
    page.get_by_role("link", name="Chat").click()
    expect(page.locator("#say-text")).to_be_focused()
    assert make_move(page)
    expect(page.locator(".sheet:visible")).to_have_id("chat")
    assert (
        page.locator("#stage").bounding_box()["width"] <= page.locator("#chat").bounding_box()["x"]
    )
