"""The system's Chromium, driven by Playwright."""

from contextlib import contextmanager
from itertools import groupby

from playwright.sync_api import sync_playwright

from .programs import program

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}

_STAY_AT_HOME = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


def launch(playwright, *, whole=False, flags=()):
    """The headless shell, which is far lighter, or for notifications the `whole` browser."""
    names = ["chromium", "chromium-browser"]
    path = program(*names) if whole else program("chromium-headless-shell", *names)
    return playwright.chromium.launch(executable_path=path, args=[*_STAY_AT_HOME, *flags])


def follow_link(page, link):
    page.goto(link)
    page.locator("main button").click()
    page.wait_for_url(lambda url: "/p/" not in url and "/confirm/" not in url)
    return page


def make_move(page):
    """Take the first option, if there is a move to make."""
    form = page.query_selector("#live:not([data-rewind-to]) form[id^=answer]")
    if not form:
        return False
    name = form.get_attribute("id")
    if form.query_selector("[type=radio]"):
        page.locator(f"#{name} [type=radio]:enabled").first.check()
    page.click(f"#{name} .go")
    page.wait_for_selector(f"#{name}", state="detached")
    return True


def look_again(page):
    """Do what the stream would, on a page that has none and would wait for its next poll."""
    page.evaluate("document.dispatchEvent(new CustomEvent('stream:changed', { detail: {} }))")


def stop_the_clock(page):
    """Load the page anew, with timers that run only with `page.clock`."""
    page.clock.install()
    # Timers that were set before would keep real time, and the page would think it had slept.
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def hurry(page):
    """Cut the show's pauses to a twentieth, from the next page on."""
    page.context.add_init_script("""
        const wait = setTimeout;
        window.setTimeout = (action, delay) =>
          wait(action, action.name === "advance" ? delay / 20 : delay);
    """)


def record_the_show(page):
    """Keep in `shown` each state of the table that could be seen, from the next page on."""
    page.context.add_init_script("""
        window.shown = [];
        new MutationObserver(() => {
          const stage = document.querySelector("#live:not([data-rewind-to]) [data-move]");
          if (!stage?.querySelector("#line")) return;
          const state = {
            move: Number(stage.dataset.move),
            cue: stage.dataset.cue,
            score: Array.from(stage.querySelectorAll(".score b"), (b) => Number(b.textContent)),
            line: stage.querySelector("#line").textContent,
            isOver: Boolean(document.querySelector("a[download]")),
          };
          if (JSON.stringify(state) !== JSON.stringify(shown.at(-1))) shown.push(state);
        }).observe(document, { subtree: true, childList: true, attributes: true });
    """)


def moves_shown(page):
    """The counts of moves that `record_the_show` has seen, in order."""
    return [move for move, _states in groupby(state["move"] for state in page.evaluate("shown"))]


def notes_of(page):
    """Unfold the notes under the suspects, and give their field."""
    fold = page.locator("#my-notes")
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()
    return fold.locator("textarea")
