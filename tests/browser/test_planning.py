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
    page.wait_for_selector("#live:not([data-rewind-to]) form[id^=answer]:not([inert])")
    tap(page, ".hand label:first-child input")
    tap(page, "#move .go")
    expect(page.locator("#request")).to_contain_text("Waiting")
    tap(page, "#plan-1")
    expect(page.locator(".planned")).to_contain_text("Next:")
    assert len(view_for(game, None).plays) == 3
    assert len(planned()) == 1
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight && !scrollY")


def test_i_choose_how_much_i_am_asked_in_a_sheet(waiting_player, check_page):
    page = waiting_player
    page.get_by_role("link", name="More").click()
    page.get_by_role("link", name="How much am I asked?").click()
    choice = page.get_by_role("button", name="Call me only when it matters")
    expect(choice).to_be_visible()
    check_page(page)
    choice.click()
    eventually(lambda: page.wait_for_timeout(20) or Plan.objects.filter(only_when_it_matters=True))
    expect(choice).to_be_hidden()


def test_of_quick_taps_on_a_slow_connection_the_last_counts(waiting_player, check_page):
    page = waiting_player
    held = []
    page.route("**/plan/card/", lambda route: held.append(route))
    last = page.locator("#plan-5").get_attribute("value")
    for selector in ("#plan-9", "#plan-2", "#plan-5"):
        page.click(selector)
    for _request in range(2):
        eventually(lambda: page.wait_for_timeout(20) or held)
        held.pop().continue_()
    expect(page.locator("#plan-5")).to_have_attribute("aria-pressed", "true")
    assert planned() == [last]
    check_page(page)


def test_opening_a_table_fits_a_small_phone_and_follows_the_number_of_players(page_of, check_page):
    page = page_of(guest(), "/new/", SMALL_PHONE)
    expect(page.get_by_role("button", name="Open the table")).to_be_in_viewport(ratio=1)
    check_page(page)
    page.get_by_text("More", exact=True).click()
    page.get_by_label("How many will play?").fill("7")
    expect(page.locator("#lengths")).to_contain_text("with 1 bot")
    page.get_by_label("A short game over days").check()
    expect(page.locator("#lengths")).to_contain_text("6 tricks")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#live")).to_be_visible()
    assert (Game.objects.get().table.tricks, Game.objects.get().roll_wait) == (6, "hour")
