"""The system's Chromium, driven by Playwright."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from .programs import program

PHONE = {"width": 360, "height": 640}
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
def chromium(*, whole=False):
    """The headless shell, which is far lighter, or for notifications the `whole` browser."""
    names = ["chromium", "chromium-browser"]
    path = program(*names) if whole else program("chromium-headless-shell", *names)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_STAY_AT_HOME)
        yield browser
        browser.close()


def follow_link(page, link):
    page.goto(link)
    page.locator("main button").click()
    page.wait_for_url(lambda url: "/p/" not in url and "/confirm/" not in url)
    return page


def make_move(page):
    """Take the first option, if there is a move to make."""
    form = page.query_selector("form[id^=answer]")
    if not form:
        return False
    name = form.get_attribute("id")
    if radio := form.query_selector("[type=radio]"):
        radio.check()
    page.click(f"#{name} .go")
    page.wait_for_selector(f"#{name}", state="detached")
    return True
