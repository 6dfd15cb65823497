"""The chart of chances and my review."""

from playwright.sync_api import expect

from games.models import Analysis
from tests.support.analyses import store_analysis
from tests.support.positions import finished
from tests.support.programs import eventually


def test_an_older_games_chart_comes_by_itself_and_a_tap_opens_the_moment(page_of, check_both_sizes):
    game = finished()
    Analysis.objects.all().delete()
    page = page_of(game.host, f"/g/{game.code}/story/")
    expect(page.get_by_label("Working out the chances")).to_be_visible()
    check_both_sizes(page)
    page.reload()
    eventually(lambda: Analysis.objects.count() == 1)
    store_analysis(game)
    expect(page.get_by_role("heading", name="Each suit’s chance to win")).to_be_visible()
    check_both_sizes(page)
    page.locator(".turning-points a").first.click()
    expect(page.locator("#heading")).to_contain_text("The point goes to")


def test_i_try_a_decision_again_and_am_then_shown(page_of, check_both_sizes):
    game = finished()
    page = page_of(game.host, f"/g/{game.code}/review/")
    expect(page.get_by_label("Working out the chances")).to_be_visible()
    first, _second = store_analysis(game, 0.14, -0.08)
    expect(page.get_by_text("Which card would you play now?")).to_be_visible()
    check_both_sizes(page)
    page.locator(f"[name=pick][value='{first.advice}']").click()
    expect(page.get_by_role("status")).to_contain_text("cost you about 14 points")
    check_both_sizes(page)
    page.get_by_role("link", name="Next decision").click()
    page.get_by_role("button", name="Just show me").click()
    expect(page.get_by_role("status")).to_contain_text("Well played")
