"""A turn in a few taps, on a phone."""

import pytest
from playwright.sync_api import expect

from games.models import Game, Plan
from tests.support.positions import position
from tests.support.programs import eventually
from tests.support.tables import address_of, awaited, deliver, guest, person_at, start, view_for

SMALL_PHONE = {"width": 360, "height": 640}


@pytest.fixture
def waiting_player(page_of):
    game = start()
    me = person_at(game, (awaited(game).seat.number + 4) % 8)
    return page_of(me, game.get_absolute_url(), SMALL_PHONE)


def planned():
    return [card for plan in Plan.objects.all() for _trick, card, *_rest in plan.cards]


def tap(page, selector):
    """Touch what is on the screen already, where a locator would scroll to it."""
    expect(page.locator("body.settling")).to_have_count(0)
    expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.whole_story
def test_from_a_mails_link_to_a_played_card_and_a_planned_one_is_four_taps(page_of, smtp, server):
    game = position(lambda state: (len(state.tricks), len(state.plays)) == (1, 2))
    seat = awaited(game).seat
    deliver()
    link = smtp.to(address_of(seat.user))[-1].link
    page = page_of(seat.user, link.removeprefix(server), SMALL_PHONE, away=True, has_touch=True)
    # The trick so far is shown first.
    page.wait_for_selector("#live:not([data-rewind-to]) form[id^=answer]:not([inert])")
    tap(page, ".hand label:first-child input")
    tap(page, "#move .go")
    expect(page.locator("#request")).to_contain_text("Tap your next card")
    tap(page, "#plan-1")
    expect(page.locator(".planned")).to_contain_text("Trick 3")
    assert len(view_for(game, None).plays) == 3
    assert Plan.objects.get().cards[0][4] == "ask"
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight && !scrollY")


def test_one_tap_plans_the_hand_and_i_can_reorder_it_and_change_its_guard(
    waiting_player, check_page
):
    page = waiting_player
    page.get_by_role("button", name="Call me only when it matters").click()
    expect(page.locator(".hand .place")).to_have_count(12)
    check_page(page)
    last = planned()[-1]
    page.locator(".hand button", has_text="number 12").click()
    eventually(lambda: page.wait_for_timeout(20) or planned()[0] == last)
    page.get_by_label("If another card would do more").select_option("swap")
    eventually(lambda: page.wait_for_timeout(20) or Plan.objects.get().guard == "swap")
    second = planned()[1]
    page.get_by_role("link", name="Plans").click()
    page.locator("[name=up]").first.click()
    eventually(lambda: page.wait_for_timeout(20) or planned()[0] == second)
    check_page(page)


def test_quick_taps_of_every_kind_on_a_slow_connection_all_count_in_order(waiting_player):
    page = waiting_player
    held = []
    page.route("**/plan/card/", lambda route: held.append(route))
    cards = [page.locator(f"#plan-{place}").get_attribute("value") for place in (2, 9, 5)]
    for selector in ("#plan-9", "#plan-2", "#plan-5", "#plan-2", "#plan-all"):
        page.click(selector)
    for _tap in range(5):
        eventually(lambda: page.wait_for_timeout(20) or held)
        held.pop().continue_()
    expect(page.locator(".hand .place")).to_have_count(12)
    assert planned()[:3] == cards


def test_opening_a_table_fits_a_small_phone_and_follows_the_number_of_players(page_of, check_page):
    page = page_of(guest(), "/new/", SMALL_PHONE)
    expect(page.get_by_role("button", name="Open the table")).to_be_in_viewport(ratio=1)
    check_page(page)
    page.get_by_label("How many will play?").fill("7")
    expect(page.locator("#lengths")).to_contain_text("with 1 bot")
    page.get_by_label("A short game over days").check()
    expect(page.locator("#lengths")).to_contain_text("6 tricks")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#live")).to_be_visible()
    assert (Game.objects.get().table.tricks, Game.objects.get().roll_wait) == (6, "hour")
