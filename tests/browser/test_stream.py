"""How a page keeps in touch. Its clock stands still, so it polls only if time is let pass."""

import pytest
from playwright.sync_api import expect

from tests.served.tables import set_tables
from tests.support.programs import eventually
from tests.support.proxy import BufferingProxy
from tests.support.tables import answer, awaited, start

RECORD = """
  window.asks = 0;
  document.addEventListener("stream:changed", ({ detail }) => (asks += !("version" in detail)));
  window.streams = [];
  window.EventSource = class extends EventSource {
    constructor(address) {
      super(address);
      streams.push(this);
      this.addEventListener("status", () => (this.isGreeted = true));
    }
  };
"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
IS_STREAMING = "streams.at(-1).isGreeted && streams.at(-1).readyState === EventSource.OPEN"


@pytest.fixture
def table(site):
    return set_tables(site.start(), "dealt")[0]


@pytest.fixture
def proxy(site):
    proxy = BufferingProxy(site.port)
    yield proxy
    proxy.stop()


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.add_init_script(RECORD)
    return page


def open_my_games(page, site_url, session):
    page.context.add_cookies([{"name": "partners_session", "value": session, "url": site_url}])
    stop_the_clock(page).goto(site_url + "/games/")
    return page


def asks_within(page, seconds):
    before = page.evaluate("asks")
    page.clock.run_for(seconds * 1000)
    return page.evaluate("asks") - before


def wait_until(page, condition):
    eventually(lambda: page.evaluate(condition))


def let_time_pass_until(page, condition):
    eventually(lambda: page.evaluate(condition) or page.clock.run_for(500), pause=0.05)


def expect_waiting(page, count):
    expect(page.locator("#count")).to_have_text(str(count), timeout=60_000)
    expect(page.locator("#my-games .urgent")).to_have_count(count, timeout=60_000)
    assert page.title().startswith(f"({count}) My games" if count else "My games")


def test_behind_a_proxy_that_buffers_a_page_polls_until_the_stream_gets_through(
    table, proxy, new_page
):
    (leader,) = table.awaited
    follower = (leader + 1) % 8
    page = open_my_games(new_page(), proxy.url, table.sessions[follower])
    table.move(leader)
    assert asks_within(page, 20) == 10
    expect_waiting(page, 1)

    proxy.is_buffering = False
    let_time_pass_until(page, IS_STREAMING)
    assert asks_within(page, 20) == 0
    table.move(follower)
    expect_waiting(page, 0)

    proxy.is_buffering = True
    assert asks_within(page, 50) > 1


def test_a_page_finds_the_stream_again_after_a_restart_and_after_being_hidden(
    site, table, new_page
):
    (leader,) = table.awaited
    follower = (leader + 1) % 8
    page = open_my_games(new_page(expect_errors=True), site.url, table.sessions[follower])
    wait_until(page, IS_STREAMING)
    site.kill()
    wait_until(page, f"!({IS_STREAMING})")
    assert asks_within(page, 6) == 3
    site.start()
    let_time_pass_until(page, IS_STREAMING)
    table.move(leader)
    expect_waiting(page, 1)

    page.evaluate(SET_HIDDEN, True)
    assert not page.evaluate(IS_STREAMING)
    page.clock.run_for(600_000)
    assert asks_within(page, 180) == 3
    table.move(follower)
    page.clock.run_for(60_000)
    expect_waiting(page, 0)

    asks = page.evaluate("asks")
    page.evaluate(SET_HIDDEN, False)
    assert page.evaluate("asks") > asks
    wait_until(page, IS_STREAMING)


def test_under_a_plain_wsgi_server_a_page_polls_with_no_error(page_of):
    game = start()
    page = stop_the_clock(page_of(awaited(game).seat.user, "/games/"))
    page.reload()
    expect_waiting(page, 1)
    wait_until(page, "streams[0].readyState === EventSource.CLOSED")
    answer(game)
    assert asks_within(page, 20) == 10
    expect_waiting(page, 0)
