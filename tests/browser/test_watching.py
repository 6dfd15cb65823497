"""Whole games on the served site, with its stream and its worker: everyone sees every move."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.support.chromium import hurry, moves_shown, record_the_show

# The page plays for its person, so that nobody waits for the test to come round.
PLAY_BY_ITSELF = """(choices) => {
  let answered;
  setInterval(() => {
    const form = document.querySelector("#live:not([data-rewind-to]) form[id^=answer]");
    if (!form || form.id === answered || window.isResting) return;
    answered = form.id;
    if (!form.elements.roll) form.querySelector(`[type=radio][value="${choices.shift()}"]`).click();
    form.querySelector(".go").click();
  }, 20);
}"""


class Evening:
    """A game that ends in a final war, with a page open for each person and each watcher."""

    def __init__(self, site, new_page, people, *, watchers=0, **options):
        self.game = site.call("tests.served.inside:deal_a_game_with_a_final_war", people)
        self.address = site.url + self.game["path"]
        self.players = [new_page(**options) for _ in range(people)]
        self.watchers = [new_page(**options) for _ in range(watchers)]
        for page in self.pages:
            hurry(page)
            record_the_show(page)
        for page, session in zip(self.players, self.game["sessions"], strict=True):
            page.context.add_cookies(
                [{"name": "partners_session", "value": session, "url": site.url}]
            )
            page.goto(self.address)
        for page, key in zip(self.watchers, self.game["keys"], strict=False):
            page.goto(f"{self.address}?key={key}")

    @property
    def pages(self):
        return self.players + self.watchers

    def play(self):
        for page, choices in zip(self.players, self.game["choices"], strict=True):
            page.evaluate(PLAY_BY_ITSELF, choices)

    def check_that_all_saw_all(self):
        points = self.game["points"]
        for page in self.pages:
            page.wait_for_selector("#victory", timeout=300_000)
            states = page.evaluate("shown")
            first = 0 if page in self.players else states[0]["move"]
            assert moves_shown(page) == list(range(first, len(points)))
            assert all(sum(state["score"]) <= points[state["move"]] for state in states)
            assert [state["cue"] for state in states if state["isOver"]] in ([], ["victory"])
            assert ("unmask", "war") in pairwise(state["cue"] for state in states)


def test_everyone_is_shown_every_move_through_a_final_war(site, new_page):
    evening = Evening(site.start(), new_page, 2, watchers=2)
    for page in evening.pages:
        expect(page.locator(".seat[data-here]")).to_have_count(2)
    evening.play()
    evening.check_that_all_saw_all()


def test_no_move_is_skipped_when_the_stream_drops_or_the_server_restarts(site, new_page):
    evening = Evening(site.start(), new_page, 2, expect_errors=True)
    kari, ola = evening.players
    evening.play()

    def rest_after(moves):
        """Nobody answers a prompt from then on, though the bots and the show go on."""
        kari.wait_for_function(f"() => (window.isResting = shown.at(-1)?.move > {moves})")
        ola.evaluate("window.isResting = true")
        for page in evening.players:
            expect(page.locator(".htmx-request")).to_have_count(0)

    def go_on():
        for page in evening.players:
            page.evaluate("window.isResting = false")

    rest_after(8)
    site.kill("web")
    expect(ola.locator("#offline")).to_contain_text("The connection is lost")
    ola.route("**/g/**", lambda route: route.abort())
    site.start("web")
    expect(kari.locator("#offline")).to_be_hidden()
    kari.evaluate("window.isResting = false")
    kari.wait_for_selector("#request:has-text('Ola')")

    # Ola gets through again, but has only polls.
    ola.unroute("**/g/**")
    ola.route("**/events/", lambda route: route.abort())
    expect(ola.locator("#offline")).to_be_hidden()
    go_on()
    rest_after(24)
    ola.unroute("**/events/")
    ola.evaluate("dispatchEvent(new Event('online'))")
    expect(kari.locator(".seat[data-here]")).to_have_count(2)
    go_on()
    evening.check_that_all_saw_all()
