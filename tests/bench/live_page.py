"""From a move until another open page shows it, in Chromium."""

import time
from itertools import islice

import requests

from tests.support.chromium import PHONE, chromium

from .client import TOKEN, cookies_of
from .sites import games_on, p95, ratio, report

SEATS_IN_CHROMIUM = (0, 4)
MOVES_MEASURED = 32
# Longer than a page's pause after any move, so that the next finds it at rest.
REST_SECONDS = 1.5

NOTE_EACH_MOVE = """
  window.shownAt = {};
  window.movesShown = () => Number(document.querySelector("[data-move]")?.dataset.move);
  new MutationObserver(() => (shownAt[movesShown()] ??= Date.now())).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-move"],
  });
"""
PICK = """(fields) => {
  const radios = document.querySelectorAll("form[id^=answer] [type=radio]");
  Array.from(radios).find((radio) => fields[radio.name] === radio.value)?.click();
}"""
PRESS = """() => {
  const pressedAt = Date.now();
  document.querySelector("form[id^=answer] .go").click();
  return pressedAt;
}"""
FIRST_SHOWN_AFTER = """(moves) =>
  Math.min(...Object.keys(shownAt).filter((shown) => shown > moves).map((shown) => shownAt[shown]))
"""


def another_page(sites, share):
    """This site and the last release play the same game, a measured move each in turn."""
    with chromium() as browser:
        both = zip(*(timed_moves(browser, site) for site in sites), strict=True)
        now, then = zip(*islice(both, int(MOVES_MEASURED * share)), strict=True)
    (own, other), (own_then, other_then) = zip(*now, strict=True), zip(*then, strict=True)
    report("Another page shows a move, against the same", ratio(other, other_then), "0.7 ×")
    report("… p95", f"{p95(other)}, against {p95(other_then)}", "none")
    report("The mover's own page", ratio(own, own_then), "none")


def timed_moves(browser, site):
    """Two of a game's eight have a page, and each watches the other. The rest move over HTTP."""
    (game,) = games_on(site, 1)
    pages = {seat: open_table(browser, site, game, seat) for seat in SEATS_IN_CHROMIUM}
    for step, (seat, form) in enumerate(game["script"]):
        if seat in pages:
            (watcher,) = (page for page in pages.values() if page is not pages[seat])
            yield time_move(pages[seat], watcher, form, game["moves_before"][step])
        else:
            move_over_http(site, game, seat, form)


def open_table(browser, site, game, seat):
    page = browser.new_page(viewport=PHONE)
    page.set_default_timeout(120_000)
    for name, value in cookies_of(game["sessions"][seat]).items():
        page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    page.add_init_script(NOTE_EACH_MOVE)
    page.goto(site.url + game["path"])
    return page


def move_over_http(site, game, seat, form):
    requests.post(
        f"{site.url}{game['path']}move/",
        form | {"csrfmiddlewaretoken": TOKEN},
        cookies=cookies_of(game["sessions"][seat]),
        allow_redirects=False,
        timeout=60,
    ).raise_for_status()


def time_move(mover, watcher, form, moves):
    """The seconds from the press until each page shows the move."""
    for page in (mover, watcher):
        page.wait_for_function("(moves) => movesShown() >= moves", arg=moves, polling=100)
    mover.wait_for_selector("form[id^=answer] .go", state="attached")
    mover.evaluate(PICK, form)
    time.sleep(REST_SECONDS)
    pressed_at = mover.evaluate(PRESS)
    time.sleep(0.3)  # so that asking the pages takes no CPU from them
    for page in (mover, watcher):
        page.wait_for_function("(moves) => movesShown() > moves", arg=moves, polling=100)
    shown_at = [page.evaluate(FIRST_SHOWN_AFTER, moves) for page in (mover, watcher)]
    return [(moment - pressed_at) / 1000 for moment in shown_at]
