"""A first game explains each idea once, as it comes."""

from playwright.sync_api import expect

from accounts.models import User
from tests.support.chromium import look_again
from tests.support.positions import heading_for
from tests.support.programs import eventually
from tests.support.tables import answer, awaited, play_to, start


def test_the_first_war_is_explained_once_and_without_covering_the_trick(page_of, check_page):
    game = heading_for("roll")
    me = awaited(game).seat.user
    page = page_of(me, game.get_absolute_url(), newcomer=True)
    expect(page.locator("#lessons")).to_contain_text("scores for its own suit", use_inner_text=True)
    play_to(game, "roll")
    look_again(page)
    lesson = page.locator("[data-lesson=war]")
    expect(lesson).to_be_in_viewport(ratio=1)
    trick = page.locator("#middle").bounding_box()
    assert lesson.bounding_box()["y"] >= trick["y"] + trick["height"]
    check_page(page)
    eventually(
        lambda: page.wait_for_timeout(20) or "war" in User.objects.get(pk=me.pk).lessons_learned
    )
    page.reload()
    expect(lesson).to_have_count(0)


def test_one_tap_turns_them_off_for_good(page_of):
    game = start()
    answer(game)
    me = awaited(game).seat.user
    page = page_of(me, game.get_absolute_url(), newcomer=True)
    page.get_by_role("button", name="No tips").click()
    expect(page.locator("[data-lesson]")).to_have_count(0)
    eventually(lambda: page.wait_for_timeout(20) or not User.objects.get(pk=me.pk).wants_lessons)
