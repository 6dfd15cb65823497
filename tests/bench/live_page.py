"""From a move until another open page shows it, in Chromium."""

import time

import requests

from tests.support.chromium import PHONE, chromium

from .client import TOKEN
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
ANSWERED_AT = """() => {
  const requests = performance.getEntriesByType("resource");
  performance.clearResourceTimings();
  const move = requests.findLast(({ name }) => name.endsWith("/move/"));
  return performance.timeOrigin + move.responseEnd;
}"""
FIRST_SHOWN_AFTER = """(moves) =>
  Math.min(...Object.keys(shownAt).filter((shown) => shown > moves).map((shown) => shownAt[shown]))
"""


def another_page(site, share):
    """Two of a game's eight have a page, and each watches the other. The rest move over HTTP."""
    (game,) = games_on(site, 1)
    times = []
    with chromium() as browser:
        pages = {seat: open_table(browser, site, game, seat) for seat in SEATS_IN_CHROMIUM}
        for step, (seat, form) in enumerate(game["script"]):
            if seat not in pages:
                move_over_http(site, game, seat, form)
                continue
            (watcher,) = (page for page in pages.values() if page is not pages[seat])
            times.append(time_move(pages[seat], watcher, form, game["moves_before"][step]))
            if len(times) >= MOVES_MEASURED * share:
                break
    own, other, answered = zip(*times, strict=True)
    report("Another page shows a move, against my own", ratio(other, own), "3 ×")
    report("… against the bare arrival of my answer", ratio(other, answered), "none")
    report("… p95", f"{p95(other)}, and {p95(own)} for my own, of {len(times)} moves", "none")


def open_table(browser, site, game, seat):
    page = browser.new_page(viewport=PHONE)
    page.set_default_timeout(120_000)
    cookie = {"name": "partners_session", "value": game["sessions"][seat], "url": site.url}
    page.context.add_cookies([cookie])
    page.add_init_script(NOTE_EACH_MOVE)
    page.goto(site.url + game["path"])
    return page


def move_over_http(site, game, seat, form):
    requests.post(
        f"{site.url}{game['path']}move/",
        form | {"csrfmiddlewaretoken": TOKEN},
        cookies={"partners_session": game["sessions"][seat], "partners_csrf": TOKEN},
        allow_redirects=False,
        timeout=60,
    ).raise_for_status()


def time_move(mover, watcher, form, moves):
    """The seconds from the press until each page shows the move, and the answer has come."""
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
    return [(moment - pressed_at) / 1000 for moment in (*shown_at, mover.evaluate(ANSWERED_AT))]
