import json

from tests.support.programs import eventually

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
        .map((n) => [n.title, n.body, n.data.url])"""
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
        eventually(lambda t=title: page.evaluate(shown) == [[t, "Æ, ø og å", "/p/token/g/1/"]])
    assert page.request.get(server + "/manifest.webmanifest").json()["display"] == "standalone"
