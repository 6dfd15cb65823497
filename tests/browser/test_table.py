from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games import guide
from games.models import Plan
from games.rules.table import Table
from games.services import talk
from tests.support.chromium import PHONE, make_move
from tests.support.positions import asked_to
from tests.support.tables import (
    answer,
    awaited,
    fresh,
    guest,
    person_at,
    play_until,
    start,
    view_for,
)

expect.set_options(timeout=30_000)


def next_player(game):
    return person_at(game, (awaited(game).seat.number + 1) % game.size)


def test_the_guided_game(server, new_page, size, check_page):
    page = new_page(size)
    page.goto(server)
    page.get_by_role("link", name="Learn in five minutes").click()
    for step in range(len(guide.LESSONS) - 1):
        page.wait_for_url(f"**/learn/?step={step}" if step else "**/learn/")
        if step in (0, 6, 12):
            check_page(page)
        if radio := page.query_selector("#move [type=radio]:enabled"):
            radio.check()
        expect(page.locator(".go")).to_be_in_viewport(ratio=1)
        page.click(".go")
    expect(page.locator(".score li").last).to_have_text("6")
    expect(page.get_by_role("button", name="Practise against bots")).to_be_visible()


@pytest.mark.parametrize("action", ["play", "roll", "remove", "add", "crown"])
def test_score_trick_hand_and_move_are_visible_without_scrolling(page_of, action, size, check_page):
    people = [guest(f"Kristoffer-Alexander {n}") for n in range(8)]
    game = asked_to(action, people, after_tricks=1)
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), size)
    for part in (".score", ".seats .seat", ".hand", ".go"):
        expect(page.locator(part).last).to_be_in_viewport(ratio=0.99)
    check_page(page)


def test_a_war_is_a_scene(page_of, size):
    game = asked_to("remove")
    remover = awaited(game).seat
    page = page_of(remover.user, game.get_absolute_url(), size)
    expect(page).to_have_title("(1) Your turn · Fredagsspill · Secret Partners")
    expect(
        page.locator(".throw li", has_text=remover.name).get_by_role("img").last
    ).to_have_attribute("aria-label", "die showing 2")
    page.click("#crib summary")
    expect(page.get_by_text("Each 2 removes someone from the war.")).to_be_in_viewport()
    make_move(page)
    expect(page.locator(".scene")).to_contain_text(f"§2 {remover.name} rolled 2 and")
    expect(page.locator(".throw .out").first).to_be_visible()


def test_a_tap_on_a_card_only_picks_it_and_says_what_it_would_do(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), has_touch=True)
    page.locator("[name=play]").first.dblclick()
    expect(page.locator(":checked ~ .effect")).to_have_text(
        "The highest card so far. Any war would beat it."
    )
    assert not game.moves.exists()


def test_a_card_is_planned_with_one_tap_and_then_played_for_its_owner(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), PHONE, has_touch=True)
    number = awaited(game).seat.number
    make_move(page)
    card = page.locator("[name=plan]").nth(4)
    value = card.get_attribute("value")
    card.tap()
    expect(page.locator(".planned")).to_contain_text("Trick 2")
    play_until(game, lambda _: not Plan.objects.get().cards)
    assert game.moves.get(seat=number, trick=1, action="play").value == value
    expect(page.locator("#log")).to_contain_text("as you planned")


def test_an_update_takes_away_no_focus_selection_or_half_typed_text(page_of, size):
    game = start()
    me = awaited(game).seat.user
    other = next_player(game)
    page = page_of(me, game.get_absolute_url(), size)
    page.locator("[name=play]").nth(2).check()
    talk.say(game, other, "Første")
    expect(page.locator("#messages")).to_contain_text("Første")
    expect(page.locator("[name=play]").nth(2)).to_be_focused()
    page.fill("#say-text", "Jeg tror at")
    talk.say(game, other, "<b>" + "W" * 900 + " \u202eשלום")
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
    page.fill("#say-text", "x" * 1001)
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("the limit is 1000")
    expect(page.locator("#say-text")).to_have_value("x" * 1001)


def test_the_recap_can_be_played_through_or_skipped(page_of, size, check_page):
    game = start()
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), size)
    # A poll still on its way when the page is left would count the next moves as seen.
    page.route("**/poll/*", lambda route: route.fulfill(status=204))
    make_move(page)
    table = page.url
    for skip in (False, True):
        page.goto("about:blank")
        seen = fresh(game).move_count
        for _ in range(10):
            answer(game)
        page.goto(table)
        page.get_by_text(f"Since you were here: {fresh(game).move_count - seen} moves").click()
        check_page(page)
        if skip:
            page.get_by_role("link", name="Skip", exact=True).click()
            expect(page.locator(".recap")).to_have_count(0)
        else:
            page.get_by_role("link", name="Play it through").click()
            expect(page.locator("#position")).to_contain_text(f"{seen + 2} /")


def test_one_button_hides_my_secrets_also_after_an_update_and_a_reload(page_of):
    game = start()
    page = page_of(next_player(game), game.get_absolute_url())
    page.get_by_label("Hide my secrets").check()
    answer(game)
    page.wait_for_selector("form[id^=answer]")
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
    for _ in range(2):
        with page.expect_response("**/poll/*"):
            pass
    getattr(held[0], fate)()
    expect(page.locator(note)).to_contain_text(words)
    expect(page.locator("form[id^=answer]")).to_have_count(0)
    expect(page.locator("#live")).to_have_count(1)


@pytest.mark.parametrize("table", [Table("SH", 1, 8), Table("SHDC", 8, 8)], ids=["2", "32"])
def test_the_smallest_and_largest_tables_stay_usable(page_of, table, size, check_page):
    game = start(table=table)
    page = page_of(awaited(game).seat.user, game.get_absolute_url(), size)
    check_page(page)
    assert make_move(page)


def test_a_trick_that_ends_unseen_is_held_up_and_the_move_stays_free(page_of, size, check_page):
    game = start()
    page = page_of(game.host, game.get_absolute_url(), size)
    page.clock.install()
    page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))
    play_until(game, lambda asked: asked[0].seat.number == 0 and ends_unseen(view_for(game, 0)))
    page.evaluate("htmx.trigger('#poll', 'refresh')")
    cards = page.locator(".last-trick .card:visible")
    expect(cards).to_have_count(8)
    page.locator("[name=play]").first.check()
    expect(cards).to_have_count(0)
    page.clock.resume()
    page.click(".last-trick summary")
    expect(page.locator(".last-trick")).to_contain_text("A point for")
    check_page(page)


def ends_unseen(view):
    return view.tricks and view.plays and view.decision.action == "play"


def test_a_screen_reader_is_told_of_my_turn_and_nothing_stray(page_of):
    game = start()
    page = page_of(next_player(game), game.get_absolute_url())
    answer(game)
    expect(page.locator("#spoken")).to_contain_text("Play a card.")
    expect(page.locator("#spoken")).not_to_contain_text("Refresh")
