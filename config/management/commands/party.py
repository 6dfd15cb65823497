"""The `party` command: serve the site to the phones on this machine's own network."""

import os
import sys
from ipaddress import IPv4Address
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.ops import locks, network, ports, startup, welcome

_WELCOME = """\
Go to {url}, or scan the code, on any device on this network.
Open a table there, and let the others scan the code in its lobby.

This is plain HTTP, so:
  - Anyone on the network can read the traffic, with its cards, links and passwords.
  - There is no push, and the site can't be installed as an app.
  - The browser gives no wake lock, so set a shared screen not to sleep.
  - The browser gives no clipboard, so a link may need copying by hand.
  - Links, also those in mail, work only on this network.
"""
_NO_NETWORK = (
    "This machine is on no local network. Join a Wi-Fi network or a phone's hotspot, "
    "or choose one of its addresses with --address."
)


class Command(BaseCommand):
    help = "Serve the site on the local network, and print its address as a QR code."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--address", type=IPv4Address, help="which of this machine's IPv4 addresses to use"
        )

    def handle(self, *args: Any, address: IPv4Address | None, **options: Any) -> None:
        chosen = _own(address) if address else _likeliest()
        host = str(chosen.ip)
        url = f"http://{host}:{settings.PORT}"
        locks.refuse_a_second_site()
        ports.check_port(host)
        # The first start takes a while, and the code should work as soon as it shows.
        startup.prepare()
        os.close(locks.claim_data_dir(alone=True))
        startup.collect_static()
        self.stdout.write(welcome.qr_code(url, in_colour=self.stdout.isatty()))
        self.stdout.write(_WELCOME.format(url=url))
        if others := [str(own) for own in network.local_addresses() if own != chosen]:
            self.stdout.write(f"\nIf phones can't reach {chosen}, try --address with:")
            self.stdout.write("\n".join(f"  {other}" for other in others))
        self.stdout.flush()
        _exec_serve(host, url)


def _likeliest() -> network.OwnAddress:
    if not (addresses := network.local_addresses()):
        raise CommandError(_NO_NETWORK)
    return addresses[0]


def _own(address: IPv4Address) -> network.OwnAddress:
    addresses = network.own_addresses()
    for own in addresses:
        if own.ip == address:
            return own
    listed = ", ".join(map(str, addresses)) or "none"
    raise CommandError(f"{address} is not an address of this machine, which has {listed}.")


def _exec_serve(host: str, url: str) -> NoReturn:
    """Start anew as `serve`, since the settings that follow from the address are read only once."""
    variables = os.environ | {"HOST": host, "SITE_URL": url, "TRUSTED_PROXIES": "0"}
    os.execve(sys.executable, [sys.executable, sys.argv[0], "serve"], variables)
