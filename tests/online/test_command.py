"""`online` as a host runs it, with the stand-in for Tailscale."""

import io
import os
import signal
import socket
import stat
from datetime import timedelta

import pytest
import requests
import segno
from django.utils import timezone

from tests.support.online import OnlineSite
from tests.support.programs import eventually, free_port
from tests.support.tailscale import NAME, OTHER_NAME, URL


@pytest.fixture
def online(site, tailscale):
    online = OnlineSite(site, **tailscale.variables)
    yield online
    online.kill()


def health(site):
    return " ".join(requests.get(f"{site.url}/health").json()["problems"])


def test_it_prints_its_address_keeps_the_tunnel_up_and_knows_when_it_is_down(online, tailscale):
    tailscale.set(key_expiry=(timezone.now() + timedelta(days=9)).isoformat())
    online.start()
    code = io.StringIO()
    segno.make_qr(URL).terminal(code, compact=True)
    assert code.getvalue() in online.log
    assert online.admin_link.startswith(URL)
    assert stat.S_IMODE((online.folder / "data/settings.env").stat().st_mode) == 0o600
    eventually(lambda: "Disable key expiry" in online.log)
    tailscale.set(key_expiry=None)
    online.wait_for_a_sweep()
    assert f"ok   SITE_URL: {URL} leads to this site" in online.run("doctor").stdout
    assert "already running" in online.refusal(PORT=str(free_port()))

    os.kill(killed := tailscale.tunnel, signal.SIGKILL)
    eventually(lambda: tailscale.tunnel != killed and "The clocks get back" in online.log)

    # The machine's own fetch still passes.
    tailscale.set(is_online=False)
    eventually(lambda: "address has stopped working" in health(online))
    assert "lost its connection" in online.log
    for port, is_a_visit in ((tailscale.inside_port, False), (tailscale.outside_port, True)):
        requests.get(f"https://127.0.0.1:{port}/rules/", verify=tailscale.certificate)
        assert (not health(online)) == is_a_visit

    tailscale.set(is_online=True, daemon="down")
    eventually(lambda: "restart tailscaled" in online.log and not tailscale.tunnel)
    tailscale.set(daemon="up")
    eventually(lambda: tailscale.tunnel and online.log.rstrip().endswith("time that was lost."))
    assert (online.end_by(signal.SIGINT), tailscale.tunnel) == (0, None)
    assert "Traceback" not in online.log


def test_another_address_stops_it_until_that_is_accepted(online, tailscale):
    online.start()
    tailscale.set(name=OTHER_NAME)
    assert online.processes.pop("web").wait(60) == 1
    line = online.refusal()
    assert line in online.log
    for part in (URL, OTHER_NAME, "to laptop at https://login.", "--new-address"):
        assert part in line
    assert not tailscale.tunnel

    online.options = ["--new-address"]
    assert OTHER_NAME in online.start().admin_link
    assert online.demo(1)[0].startswith(f"https://{OTHER_NAME}/")
    assert (online.end_by(signal.SIGHUP), tailscale.tunnel) == (0, None)


def test_a_killed_command_leaves_no_tunnel_and_a_plain_start_is_as_before(online, site, tailscale):
    online.start().end_by(signal.SIGKILL)
    assert not tailscale.tunnel
    site.env |= {"DATABASE_URL": "", "REDIS_URL": ""}
    site.start()
    assert site.demo(1)[0].startswith(site.url)
    assert site.status("/new/") == 200
    assert f"Friends can't reach it at {URL} now" in site.log


def test_what_is_refused_leaves_no_site_behind(empty_site, tailscale):
    online = OnlineSite(empty_site, **tailscale.variables)
    with socket.create_server(("127.0.0.1", online.port)):
        assert "Set another PORT" in online.refusal()
    assert "Unset SITE_URL" in online.refusal(SITE_URL="https://cards.example.org")
    tailscale.set(funnel="exits")
    assert "Funnel is not allowed" in online.refusal(SITE_URL=f"https://{NAME}/")
    assert list((online.folder / "data").iterdir()) == []
