"""From a tap on a notice until a card can be played, in Chromium on a slow phone."""

from contextlib import ExitStack
from itertools import islice
from statistics import median

from tests.bench.live_page import move_over_http
from tests.bench.sites import games_on, report, serve
from tests.support.chromium import PHONE, chromium

# Lighthouse's phone: a quarter of the processor, and slow 4G.
SLOWDOWN = 4
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
SEAT = 3
VISITS = 8

NOTE_WHEN_A_CARD_CAN_BE_PLAYED = """
  (function look() {
    const card = document.querySelector("form:not([inert]) [name=play]");
    const isShown = card?.checkVisibility({ visibilityProperty: true });
    if (isShown && window.htmx) window.playableAfter = performance.now();
    else requestAnimationFrame(look);
  })();
"""


def measure(database):
    with ExitStack() as stack:
        site = serve(stack, database, 100)
        page = stack.enter_context(chromium()).new_page(viewport=PHONE)
        _first, *returns = islice(_visits(site, page), VISITS)
    figure = f"{median(returns):.2f} s, and at most {max(returns):.2f}"
    report("From a notice to a card, on a return visit", figure, "2 s")


def _visits(site, page):
    """The seconds that one player waits for their hand, each time that they are called to play."""
    (game,) = games_on(site, 1)
    page.set_default_timeout(120_000)
    page.add_init_script(NOTE_WHEN_A_CARD_CAN_BE_PLAYED)
    link = game["notice_links"][SEAT]
    page.goto(link)
    page.click("main .go")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for seat, form in game["script"]:
        if seat == SEAT and "play" in form:
            page.goto(link)
            yield (
                page.wait_for_function("() => window.playableAfter", polling=500).json_value()
                / 1000
            )
            page.goto("about:blank")
        move_over_http(site, game, seat, form)
