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

_FEATURES_OFF = [
    # The address bar's pop-ups are web pages, which cost every new context over a second of CPU.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # Only the last --disable-features counts, so Playwright's own are repeated here.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    "ThirdPartyStoragePartitioning",
]


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser")
    arguments = [*_STAY_AT_HOME, f"--disable-features={','.join(_FEATURES_OFF)}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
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
