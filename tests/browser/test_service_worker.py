import json

import pytest
from playwright.sync_api import expect

from tests.support.programs import eventually
from tests.support.tables import awaited, guest, start

WHOLE_BROWSER = True


def test_a_push_handed_to_the_service_worker_is_shown_and_replaces_the_games_last(server, new_page):
    page = new_page(permissions=["notifications"])
    devtools = page.context.new_cdp_session(page)
    registered = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registered.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    page.goto(server)
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    eventually(lambda: page.evaluate("1") and registered)
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map((n) => [n.title, n.body, n.data.table])"""
    for title in ("Your turn · Demo", "A war needs your roll · Demo"):
        push = {"title": title, "body": "Æ, ø og å", "url": "/p/token/g/1/", "tag": "game-1"}
        devtools.send(
            "ServiceWorker.deliverPushMessage",
            {
                "origin": server,
                "registrationId": registered[0]["registrationId"],
                "data": json.dumps(push),
            },
        )
        page.wait_for_timeout(300)  # asking while it is being shown makes Chromium forget it
        eventually(lambda t=title: page.evaluate(shown) == [[t, "Æ, ø og å", "/g/1/"]])
    assert page.request.get(server + "/manifest.webmanifest").json()["display"] == "standalone"


def test_a_tap_opens_the_table_without_waiting_for_the_network(server, new_page):
    page = new_page()
    with page.context.expect_event("serviceworker") as started:
        page.goto(server)
    # Only a real tap may open a window, so the worker is asked what it would open.
    opened = started.value.evaluate(
        """() => {
            self.fetch = () => Promise.resolve({ ok: true });
            self.clients.openWindow = (url) => url;
            // As on an iPhone whose app has been closed.
            const gone = { url: `${location.origin}/g/1/`, focus: () => Promise.reject() };
            self.clients.matchAll = async () => [gone];
            return openTable(new URL("/p/token/g/1/", location.origin));
        }"""
    )
    assert opened == f"{server}/p/token/g/1/"


def test_a_browser_whose_push_is_refused_subscribes_anew_by_itself(server, page_of, service):
    user = guest()
    page = page_of(user, "/games/", permissions=["notifications"])
    old, new = service.subscribe(), service.subscribe()
    # Chromium can't subscribe without its vendor's service.
    subscribing = """PushManager.prototype.subscribe = async () => {
        const { endpoint, ...keys } = %s;
        return { toJSON: () => ({ endpoint, keys }) };
    }"""
    devices = user.destinations.filter(channel="push")
    page.add_init_script(subscribing % json.dumps(old))
    page.goto(server + "/me/notices/")
    with page.expect_navigation():
        page.get_by_role("button", name="Turn on push").click()
    page.goto("about:blank")
    devices.update(refusal="The service answered 403.")
    page.add_init_script(subscribing % json.dumps(new))
    page.goto(server + "/me/notices/")
    eventually(lambda: page.evaluate("1") and devices.get().address == new["endpoint"])
    assert not devices.get().refusal
    worker = page.context.service_workers[0]
    worker.evaluate(f"() => {{ {subscribing % json.dumps(old)}; return subscribeAnew(); }}")
    assert devices.get().address == old["endpoint"]


def test_opening_the_site_closes_the_pushes_of_tables_that_no_longer_wait(page_of):
    game = start()
    page = page_of(awaited(game).seat.user, "/rules/", permissions=["notifications"])
    show = """async (table) =>
        (await navigator.serviceWorker.ready).showNotification(table, { data: { table } })"""
    shown = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
        .map(({ title }) => title)"""
    for table in (game.get_absolute_url(), "/g/answered/"):
        page.evaluate(show, table)
    page.wait_for_timeout(300)  # asking while it is being shown makes Chromium forget it
    assert len(page.evaluate(shown)) == 2
    page.reload()
    eventually(lambda: page.evaluate(shown) == [game.get_absolute_url()])


@pytest.mark.parametrize(
    ("difference", "is_advised"),
    [
        ("", True),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", False),
        ("delete Navigator.prototype.userActivation", False),
    ],
    ids=["Safari", "plain http", "before iOS 16.4"],
)
def test_the_home_screen_is_advised_only_where_it_would_help(page_of, difference, is_advised):
    page = page_of(guest(), "/me/notices/")
    as_on_ios = "navigator.standalone = false; delete Navigator.prototype.serviceWorker;"
    page.add_init_script(as_on_ios + difference)
    page.reload()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible(visible=is_advised)
