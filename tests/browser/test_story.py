"""A finished game's story."""

from playwright.sync_api import expect

from games.story.plot import PlotKind, plot_of
from tests.support.positions import finished, position, won_in_a_final_war
from tests.support.tables import guest

HOME_SCREEN_APP = """() => {
    navigator.standalone = true;
    navigator.canShare = () => true;
    navigator.share = async ({ text, files }) => {
      window.shared = { text, files: files?.map((file) => file.name) };
    };
}"""


def eventful_game():
    return position(lambda s: s.winner and plot_of(s).kind is PlotKind.COMEBACK_IN_LAST_WAR, 1)


def test_the_first_screen_tells_the_story_and_the_rest_is_folded(page_of, size, check_page):
    game = eventful_game()
    page = page_of(game.host, f"/g/{game.code}/story/", size)
    expect(page.get_by_role("heading", level=1)).to_contain_text("came from")
    highlights = page.locator(".highlights a")
    expect(highlights).to_have_count(3)
    expect(highlights.last).to_be_in_viewport(ratio=1)
    expect(page.get_by_text(game.seed)).to_be_hidden()
    page.locator("#details > summary").click()
    expect(page.get_by_text(game.seed)).to_be_visible()
    check_page(page)
    highlights.last.click()
    expect(page.locator("#stage")).to_contain_text("Trick 12")
    page.go_back()
    page.get_by_role("link", name="Trick 5").last.click()
    expect(page.locator("#stage")).to_contain_text("Trick 5")
    expect(page.locator("#stage .piece")).to_have_count(8)


def test_without_javascript_the_final_war_opens(page_of):
    game = won_in_a_final_war(1)
    page = page_of(game.host, f"/g/{game.code}/story/", java_script_enabled=False)
    page.click("#final-war")
    expect(page.locator("#stage")).to_contain_text("Final war")


def test_a_result_is_shared_as_text_alone_and_the_app_shares_a_download(page_of):
    game = eventful_game()
    page = page_of(game.host, f"/g/{game.code}/story/")
    page.evaluate(HOME_SCREEN_APP)
    page.get_by_role("button", name="Share the result").click()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert ("/story/?key=" in shared["text"], shared["files"]) == (True, None)
    page.locator("#details > summary").click()
    page.get_by_role("link", name="Download the record").click()
    (name,) = page.wait_for_function("() => window.shared.files").json_value()
    assert name.endswith(".json")


def test_a_phone_shows_the_whole_names_of_who_was_with_whom(page_of):
    game = finished([guest(f"Kristiane Bergersen {letter}") for letter in "ABCDEFGH"])
    page = page_of(game.host, f"/g/{game.code}/story/")
    is_whole = "(all) => all.map((names) => names.scrollHeight <= names.clientHeight + 1)"
    assert page.locator(".result li > span").evaluate_all(is_whole) == [True] * 4


def test_the_replay_with_all_cards_open_shows_every_team_and_hand(page_of, check_both_sizes):
    game = finished()
    page = page_of(game.host, f"/g/{game.code}/replay/?at=0")
    expect(page.locator(".seat .hunch:visible")).to_have_count(8)
    expect(page.locator(".open-hands .short-card:visible")).to_have_count(96)
    page.click("#later")
    expect(page.locator(".open-hands .short-card")).to_have_count(95)
    check_both_sizes(page)
