"""`online --domain`. `tests/browser/test_online.py` plays over the certificate that it gets."""

import socket

import pytest
from django.core.management import CommandError

from config.ops.online import saved_address
from config.ops.online.caddy import Caddy, read_domain
from config.ops.online.funnel import Funnel
from config.ops.online.gateway import Unavailable
from tests.support.go_betweens import pebble
from tests.support.online import OnlineSite
from tests.support.programs import free_port, program
from tests.support.tailscale import URL


@pytest.mark.parametrize(
    "typed",
    [
        "cards.example.org",
        "https://cards.example.org/",
        "HTTP://Cards.Example.org",
        " “cards.example.org./” \r",
        "cards.example.org:443",
    ],
)
def test_a_domain_is_read_as_it_was_meant(typed):
    assert read_domain(typed) == "https://cards.example.org"


def test_a_domain_may_have_norwegian_letters_and_a_port():
    assert read_domain("blåbær.example.org:8443") == "https://xn--blbr-roah.example.org:8443"


@pytest.mark.parametrize(
    "typed",
    [
        *("", "cards", "203.0.113.7", "[::1]", "a..org", "-a.org", "a b.org", "*.example.org"),
        *("a.org/cards", "me@a.org", "ftp://a.org", "a.org:0", "a.org:x", f"{'a' * 64}.org"),
    ],
)
def test_what_is_no_domain_is_refused(typed):
    with pytest.raises(CommandError, match="must be a name such as"):
        read_domain(typed)


def test_without_caddy_it_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unavailable, match="apt install caddy"):
        Caddy("https://cards.example.org").address()


def test_a_port_that_is_taken_is_named(settings):
    with socket.create_server(("127.0.0.1", 0)) as other:
        settings.HTTP_PORT = other.getsockname()[1]
        with pytest.raises(Unavailable, match=f"Port {settings.HTTP_PORT} is taken"):
            Caddy("https://cards.example.org").open("https://cards.example.org")


def test_going_from_one_kind_to_the_other_is_a_change_of_address(settings):
    domain = "https://cards.example.org"
    settings.ONLINE_URL, settings.ONLINE_BY = URL, "funnel"
    with pytest.raises(CommandError, match="leave --domain out"):
        saved_address.require_unchanged(Caddy(domain), domain)
    settings.ONLINE_URL, settings.ONLINE_BY = domain, "caddy"
    with pytest.raises(CommandError, match=r"online --domain cards\.example\.org`"):
        saved_address.require_unchanged(Funnel(), URL)


def test_a_wrong_domain_gets_one_line_and_leaves_no_site(empty_site, tmp_path):
    program("caddy")
    port = free_port()
    # The authority looks for the site where there is none, as it would at another's machine.
    with pebble(tmp_path, free_port(), free_port()) as authority:
        settings = {"HTTP_PORT": str(free_port()), "LOOPBACK_NAMES": "cards.test", **authority}
        online = OnlineSite(empty_site, **settings)
        assert "Check its spelling" in online.refusal("--domain", f"crads.test:{port}")
        line = online.refusal("--domain", f"cards.test:{port}")
    assert "no certificate for cards.test" in line
    assert "points at 127.0.0.1" in line
    assert {path.name for path in (online.folder / "data").iterdir()} <= {"caddy"}
    socket.create_server(("127.0.0.1", port)).close()
