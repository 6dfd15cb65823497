"""From `online` to a finished game, over https and with streams."""

import signal

import pytest
import requests
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, hurry, make_move
from tests.support.go_betweens import pebble
from tests.support.online import OnlineSite
from tests.support.programs import WHILE_BOTS_THINK, eventually, free_port, program
from tests.support.tables import PASSWORD
from tests.support.tailscale import NAME, URL, Tailscale

DOMAIN = "cards.test"
# Chromium takes one list of names for its whole life, so the stand-in's port is chosen first.
OUTSIDE_PORT = free_port()
BROWSER_FLAGS = (
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1:{OUTSIDE_PORT}, MAP {DOMAIN} 127.0.0.1",
    "--no-proxy-server",
    "--ignore-certificate-errors",
)


@pytest.fixture
def play(new_page):
    """The host takes the printed link, invites a friend, and the two play a game to its end."""

    def play(site, url):
        host, friend = pages = new_page(DESKTOP), new_page()
        friend.goto(url)
        expect(friend.get_by_text("This site is for its host’s friends")).to_be_visible()
        for page in pages:
            hurry(page)
        host.goto(site.admin_link)
        host.get_by_label("Your name").fill("Kari")
        host.get_by_label("Email address").fill("kari@example.org")
        host.get_by_label("Password").fill(PASSWORD)
        host.get_by_role("button", name="Make my account").click()
        host.get_by_role("link", name="Open a table").click()
        host.get_by_label("A short game over days").check()
        host.add_init_script("addEventListener('stream:changed', () => (window.pushed = 1), true)")
        host.get_by_role("button", name="Open the table").click()
        invite = host.get_by_label("Invite link", exact=True).input_value()
        assert invite.startswith(f"{url}/join/")
        expect(host.locator(".local-link")).to_have_count(0)
        friend.goto(invite)
        friend.get_by_label("Your name").fill("Åse")
        friend.get_by_role("button", name="Sit down").click()
        host.get_by_role("button", name="Or: 2 teams of 1").click()

        eventually(lambda: any(map(make_move, pages)))
        site.call("tests.served.inside:skip_to_the_last_trick")
        for page in pages:
            page.reload()

        def play_a_round():
            for page in pages:
                make_move(page)
            return all(page.query_selector("a[download]") for page in pages)

        eventually(play_a_round, 300, pause=WHILE_BOTS_THINK)
        assert host.evaluate("window.pushed")
        for page in pages:
            page.close()

    return play


def test_a_game_through_funnel(site, play, tmp_path):
    tailscale = Tailscale(tmp_path / "tailscale", OUTSIDE_PORT)
    online = OnlineSite(site, **tailscale.variables)
    try:
        play(online.start(), URL)
    finally:
        online.kill()


def test_a_game_over_a_certificate_that_caddy_has_fetched(site, play, tmp_path):
    program("caddy")
    http_port, port = free_port(), free_port()
    url = f"https://{DOMAIN}:{port}"
    with pebble(tmp_path, http_port, port) as authority:
        settings = {"HTTP_PORT": str(http_port), "LOOPBACK_NAMES": DOMAIN, **authority}
        online = OnlineSite(site, "--domain", f"{url}/", **settings)
        try:
            play(online.start(), url)
            # The doctor trusts only the authority's root.
            assert f"{url} leads to this site" in online.run("doctor").stdout
            plain = f"http://127.0.0.1:{http_port}/rules/"
            onward = requests.get(plain, headers={"Host": DOMAIN}, allow_redirects=False)
            assert onward.headers["Location"].startswith(f"https://{DOMAIN}")
            assert online.end_by(signal.SIGTERM) == 0
            online.options = []
            assert f"{url}/accounts/login/" in online.start().log
        finally:
            online.kill()
