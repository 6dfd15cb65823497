import socket
from functools import cache, partial
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.test import override_settings
from django.test.testcases import LiveServerThread
from playwright.sync_api import expect, sync_playwright

from accounts.models import User
from config import settings as real_settings
from games.services.table.options import mark_seen
from tests.support.chromium import DESKTOP, PHONE, hurry, launch, record_the_show
from tests.support.luck import browser_script
from tests.support.tables import session_of

# A test's page is gone before optimising its scripts has paid off.
FOR_SHORT_VISITS = ["--js-flags=--no-opt,--no-maglev,--single-threaded"]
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

expect.set_options(timeout=60_000)


def pytest_itemcollected(item):
    item.add_marker("browser")


@pytest.fixture(scope="package")
def _launch_once():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield cache(partial(launch, playwright))


@pytest.fixture
def browser(request, _launch_once):
    """A module that sets `WHOLE_BROWSER` gets more than the headless shell.

    One that sets `BROWSER_FLAGS` gets a browser of its own, with those.
    """
    flags = (*FOR_SHORT_VISITS, *getattr(request.module, "BROWSER_FLAGS", ()))
    return _launch_once(whole=getattr(request.module, "WHOLE_BROWSER", False), flags=flags)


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
        contexts[-1].add_init_script(browser_script())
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


@pytest.fixture(scope="package")
def _server_thread(prepared_site):
    """It has the static files of a served site, which take a browser far fewer requests."""
    with override_settings(
        STORAGES=real_settings.STORAGES,
        STATIC_ROOT=Path(prepared_site["DATA_DIR"], "static"),
        WHITENOISE_USE_FINDERS=False,
        WHITENOISE_AUTOREFRESH=False,
    ):
        thread = LiveServerThread("localhost", static_handler=lambda site: site)
        thread.daemon = True
        thread.start()
        thread.is_ready.wait()
        # Or each answer's body would wait for its headers to be acknowledged.
        thread.httpd.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield thread
        thread.terminate()


@pytest.fixture
def server(_server_thread, transactional_db, settings):
    """The site in this process, where a test can arrange positions. It has no worker."""
    settings.SITE_URL = f"http://localhost:{_server_thread.port}"
    return settings.SITE_URL


@pytest.fixture
def page_of(server, new_page):
    """A person's page. They have seen all that has happened, unless they have been `away`.

    Only a `newcomer` gets the lessons.
    """

    def page_of(user, path="/", size=PHONE, *, away=False, hurried=True, newcomer=False, **options):
        User.objects.filter(pk=user.pk).update(wants_lessons=newcomer)
        if not away:
            for seat in user.seats.filter(game__started_at__isnull=False):
                mark_seen(seat.game, seat)
        page = new_page(size, **options)
        record_the_show(page)
        if hurried:
            hurry(page)
        session = session_of(user)
        page.context.add_cookies([{"name": "partners_session", "value": session, "url": server}])
        page.goto(server + path)
        return page

    return page_of


@pytest.fixture
def check_page(request):
    """axe in both themes, and nothing wider than the screen.

    A test that runs at each `size` has the light theme on the phone, and the dark on the desktop.
    """

    def check_page(page):
        if "size" in request.fixturenames:
            _check(page, "light" if request.getfixturevalue("size") == PHONE else "dark")
        else:
            _check(page, "light")
            _check(page, "dark", AXE_COLOUR_OPTIONS)

    return check_page


@pytest.fixture
def check_both_sizes():
    """Check a phone's page, and the same page on a desktop. That is cheaper than two runs."""

    def check_both_sizes(page):
        _check(page, "light")
        page.set_viewport_size(DESKTOP)
        _check(page, "dark")
        page.set_viewport_size(PHONE)

    return check_both_sizes


def _check(page, theme, options=AXE_OPTIONS):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme=theme)
    results = AxeResults(page.evaluate(RUN_AXE, options))
    assert not results.violations_count, f"{page.url} {theme}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
