"""The `online` command: serve the site at a lasting https address, now or at every boot."""

import os
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from config import environment, settings_file
from config.ops import locks, ports, startup, welcome
from config.ops.asking import ask
from config.ops.online import boot, caddy, saved_address, supervisor
from config.ops.online.funnel import Funnel
from config.ops.online.gateway import Gateway, MayNotListen

_OPENING = "Opening {url}, which can take a minute the first time …"


class Command(BaseCommand):
    help = "Serve at a lasting https address: through Tailscale Funnel, or at your own domain."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        way = parser.add_mutually_exclusive_group()
        way.add_argument("--domain", metavar="NAME", help="serve this domain, with Caddy in front")
        way.add_argument(
            "--funnel", action="store_true", help="use Funnel, although a domain has been saved"
        )
        parser.add_argument(
            "--new-address",
            action="store_true",
            help="accept another address than the saved one, which ends the old links",
        )
        parser.add_argument(
            "--at-boot", action="store_true", help="show a systemd service, and offer to install it"
        )

    def handle(self, *args: Any, new_address: bool, at_boot: bool, **options: Any) -> None:
        gateway = _choose_gateway(options["domain"], by_funnel=options["funnel"])
        supervisor.exit_on_signals()
        if at_boot:
            boot.require_systemd()
        else:
            locks.refuse_a_second_site()
        startup.check()
        self._say(f"Looking for {gateway.name} …")
        url = gateway.address()
        saved_address.require_no_other_in_environment(gateway, url)
        if not new_address:
            saved_address.require_unchanged(gateway, url)
        if at_boot:
            self._install(gateway, url)
        else:
            self._say(_OPENING.format(url=url))
            supervisor.Supervisor(gateway, url).run(when_online=partial(self._welcome, url))

    def _welcome(self, url: str) -> None:
        self._say("\n" + welcome.qr_code(url, in_colour=self.stdout.isatty()))
        self._say(self.style.SUCCESS(f"Secret Partners is online at {url}"))
        self._say("It stays there for as long as this runs. Ctrl-C stops it.")
        if environment.flag("FRIENDS_ONLY", default=True):
            self._say("Strangers can't open a table. Open one yourself, and send friends its link.")
        if not settings.SENDS_MAIL:
            self._say(welcome.NO_MAIL)
        sign_in = (
            f"Sign in with your admin's address and password:\n  {url}{reverse('account_login')}"
        )
        self._say("\n" + (welcome.first_admin_link(url) or sign_in))

    def _install(self, gateway: Gateway, url: str) -> None:
        is_serving = locks.is_claimed() and url == settings.ONLINE_URL
        has_opened = is_serving or self._try_out(gateway, url)
        unit = boot.unit(gateway, url)
        # The service will not have this terminal's variables.
        names = filter(environment.is_in_environment, settings_file.NAMES)
        carried = {name: environment.as_written(name).strip() for name in names}
        self._say(f"\nThis will be written to {boot.FILE}:\n\n{unit}")
        if carried:
            file = settings.DATA_DIR / settings_file.FILE_NAME
            self._say(f"These settings of this terminal will be saved in {file}:")
            self._say(f"  {', '.join(carried)}\n")
        if os.geteuid() == 0:
            self._say("The site will run as root. It is safer to do this as an ordinary user.\n")
        answer = ask("Write it, and start the site at every boot? [y/N]")
        if answer.strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was written.")
        boot.install(unit)
        if carried:
            settings_file.save(settings.DATA_DIR, carried)
        # Or else the service saves its first address, once that has opened.
        if has_opened or settings.ONLINE_URL:
            saved_address.save(gateway, url)
        if is_serving:
            self._say(
                "The service is installed. A site is running now, so stop that if it is in a "
                f"terminal, and then run `sudo systemctl restart {boot.SERVICE}`."
            )
        else:
            boot.start()
            self._say("The service is installed, and is starting.")
        self._say(f"`sudo journalctl -f -u {boot.SERVICE}` shows its links, or what it lacks.")
        # Nobody will be reading this terminal when the time comes.
        if warning := gateway.warning(ahead=timedelta.max):
            self._say(warning)

    def _try_out(self, gateway: Gateway, url: str) -> bool:
        """Open the address for a moment, so that what is missing is said here and not in a log.

        Return False if only the service will have the right to open it.
        """
        locks.refuse_a_second_site()
        self._say(_OPENING.format(url=url))
        with ports.claim_port("127.0.0.1"), suppress(MayNotListen):
            gateway.open(url).stop()
            return True
        return False

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _choose_gateway(domain: str | None, *, by_funnel: bool) -> Gateway:
    """The one that is asked for, or else the one that was used last."""
    if domain is not None:
        return caddy.Caddy(caddy.read_domain(domain))
    if settings.ONLINE_URL and settings.ONLINE_BY == "caddy" and not by_funnel:
        return caddy.Caddy(settings.ONLINE_URL)
    return Funnel()
