"""Caddy, which fetches a certificate for a server's own domain and keeps it renewed."""

import json
import os
import re
import shutil
import socket
import ssl
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from yarl import URL

from config import environment

from .child import Child
from .gateway import Gateway, MayNotListen, Unavailable

_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"


def read_domain(typed: str) -> str:
    """Give the https address of a domain, which may be typed with a scheme, a slash or a port."""
    bare = re.sub(r"(?i)^https?://", "", environment.unquoted(typed))
    with suppress(ValueError):
        url = URL(f"https://{bare}")
        name = (url.raw_host or "").removesuffix(".")
        is_a_name = len(name) < 254 and re.fullmatch(rf"({_LABEL}\.)+(?!\d+$){_LABEL}", name)
        if is_a_name and url.port and not (url.path.strip("/") or url.query or url.user):
            return str(url.with_host(name).origin())
    raise CommandError(
        f"{typed!r} is no domain. It must be a name such as cards.example.org: letters, digits "
        "and hyphens between dots. An IP address or a path will not do."
    )


class Caddy(Gateway):
    setting = "caddy"
    name = "Caddy"
    seconds_to_open = 120

    def __init__(self, url: str) -> None:
        self._url = url
        self._domain = URL(url).raw_host or ""
        self._port = URL(url).port or 443
        self._points_at: list[str] = []

    def address(self) -> str:
        _program()
        return self._url

    def is_serving(self, url: str) -> bool:
        """Caddy can shake hands once it has the certificate. The site's own check verifies that."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        try:
            with socket.create_connection(("127.0.0.1", self._port), timeout=5) as connection:
                context.wrap_socket(connection, server_hostname=self._domain).close()
        except OSError:
            return False
        return True

    def _start(self, url: str) -> Child:
        for port in (settings.HTTP_PORT, self._port):
            _require_free(port)
        self._points_at = self._look_up()
        folder = settings.DATA_DIR / "caddy"
        folder.mkdir(mode=0o700, exist_ok=True)
        file = folder / "config.json"
        file.write_text(json.dumps(self._configuration(), indent=2))
        # Caddy keeps its certificates under these, apart from any other Caddy's.
        homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(settings.DATA_DIR))
        return Child([_program(), "run", "--config", str(file)], os.environ | homes)

    def _look_up(self) -> list[str]:
        try:
            found = socket.getaddrinfo(self._domain, None, type=socket.SOCK_STREAM)
        except OSError as error:
            raise Unavailable(
                f"Can't look {self._domain} up ({error.strerror}). Check its spelling, and that it "
                "has an A record with this machine's public address."
            ) from None
        return sorted({str(entry[4][0]) for entry in found})

    def _configuration(self) -> dict[str, Any]:
        # A trial with an authority on this machine is kept off the network.
        host = "127.0.0.1" if environment.is_loopback(URL(settings.ACME_CA).host or "") else ""
        proxy = {"handler": "reverse_proxy", "upstreams": [{"dial": f"127.0.0.1:{settings.PORT}"}]}
        route = {"match": [{"host": [self._domain]}], "handle": [proxy]}
        issuer = {"module": "acme", **({"ca": settings.ACME_CA} if settings.ACME_CA else {})}
        return {
            "admin": {"disabled": True, "config": {"persist": False}},
            # Its log of failed requests would quote personal links.
            "logging": {"logs": {"default": {"exclude": ["http.log"]}}},
            "apps": {
                "http": {
                    "http_port": settings.HTTP_PORT,
                    "https_port": self._port,
                    "grace_period": "2s",
                    "servers": {"site": {"listen": [f"{host}:{self._port}"], "routes": [route]}},
                },
                "tls": {"automation": {"policies": [{"issuers": [issuer]}]}},
            },
        }

    def _raise_known_failure(self, lines: list[str]) -> None:
        if any("bind: permission denied" in line for line in lines):
            raise MayNotListen(
                f"This user may not listen on ports {settings.HTTP_PORT} and {self._port}. Add "
                f"--at-boot, or run `sudo setcap cap_net_bind_service=+ep {_program()}` once."
            )
        for entry in map(_log_entry, lines):
            if entry.get("msg") == "could not get certificate from issuer":
                raise Unavailable(self._no_certificate(" ".join(entry["error"].split())[:300]))

    def _unknown_failure(self, child: Child) -> str:
        if not child.has_ended:
            return self._no_certificate(f"no answer in {self.seconds_to_open} s")
        last = "".join(child.lines[-1:])[:300] or "nothing"
        return f"Caddy has ended (it said: {last}). It must be Caddy 2.6 or later."

    def _no_certificate(self, cause: str) -> str:
        return (
            f"Caddy got no certificate for {self._domain} ({cause}). Here the name points at "
            f"{' and '.join(self._points_at)}. Check that its A record has this machine's public "
            "address, and that the firewall lets ports 80 and 443 in."
        )


def _program() -> str:
    if not (program := shutil.which("caddy")):
        raise Unavailable(
            "Caddy is not installed. On Debian or Ubuntu, run "
            "`sudo apt install caddy && sudo systemctl disable --now caddy`."
        )
    return program


def _require_free(port: int) -> None:
    # A try at listening would not do: only Caddy may have the right to, and it shares its ports.
    with socket.socket() as probe:
        if probe.connect_ex(("127.0.0.1", port)) == 0:
            raise Unavailable(
                f"Port {port} is taken by another program. Stop it, and try again. If it is "
                "Caddy's own service, run `sudo systemctl disable --now caddy`."
            )


def _log_entry(line: str) -> dict[str, str]:
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        return {}
