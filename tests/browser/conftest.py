import os

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults

from games.services.options import mark_seen
from tests.support.chromium import DESKTOP, PHONE, chromium, hurry, record_the_show
from tests.support.tables import browser_of

AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "rules": {"target-size": {"enabled": True}},
    "preload": False,
}
# The theme changes only colours, so in the second theme only the rules on colour can differ.
AXE_COLOUR_OPTIONS = {
    **AXE_OPTIONS,
    "rules": {},
    "runOnly": ["color-contrast", "link-in-text-block"],
}
# What passed is long, and slow to bring out of the browser.
RUN_AXE = "async (options) => ({ violations: (await axe.run(options)).violations })"


def pytest_itemcollected(item):
    item.add_marker("browser")


@pytest.fixture(scope="module")
def browser(request):
    """A module that sets `WHOLE_BROWSER` gets more than the headless shell."""
    # Playwright keeps an event loop running, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with chromium(whole=getattr(request.module, "WHOLE_BROWSER", False)) as browser:
        yield browser
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def size(request):
    return request.param


@pytest.fixture
def new_page(browser):
    """Each page is a device of its own. Any error in its console fails the test."""
    contexts = []
    errors = []

    def new_page(size=PHONE, expect_errors=False, **options):
        options.setdefault("reduced_motion", "reduce")
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        if not expect_errors:
            page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def server(live_server, settings):
    """The site in this process, where a test can arrange positions. It has no worker."""
    settings.SITE_URL = live_server.url
    return live_server.url


@pytest.fixture
def page_of(server, new_page):
    """A person's page. They have seen all that has happened, unless they have been `away`."""

    def page_of(user, path="/", size=PHONE, *, away=False, hurried=True, **options):
        if not away:
            for seat in user.seats.filter(game__started_at__isnull=False):
                mark_seen(seat.game, seat)
        page = new_page(size, **options)
        record_the_show(page)
        if hurried:
            hurry(page)
        session = browser_of(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": server}])
        page.goto(server + path)
        return page

    return page_of


@pytest.fixture
def check_page():
    """axe in both themes, and nothing wider than the screen."""

    def check_page(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for theme, options in (("light", AXE_OPTIONS), ("dark", AXE_COLOUR_OPTIONS)):
            page.emulate_media(color_scheme=theme)
            results = AxeResults(page.evaluate(RUN_AXE, options))
            assert not results.violations_count, f"{page.url} {theme}\n{results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    return check_page
