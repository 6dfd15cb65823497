"""Running the site and its gateway together: the gateway is kept up, and both end with this."""

import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import environment
from config.ops import ports, programs, startup
from games.services import address

from . import saved_address
from .child import Child
from .gateway import WARN_AHEAD, Gateway, Unavailable

logger = logging.getLogger(__name__)

_SECONDS_TO_START = 180
_DAY = 24 * 3600
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Supervisor:
    _gateway_process: Child
    _site: Child

    def __init__(self, gateway: Gateway, url: str) -> None:
        self._gateway = gateway
        self._url = url
        self._last_failure = ""
        self._next_warning_at = 0.0

    def run(self, when_online: Callable[[], None]) -> NoReturn:
        """Serve until stopped. Nothing is saved or made unless the gateway really opens."""
        with ExitStack() as running:
            # The claim keeps the gateway from leading to any other program on the port.
            with ports.claim_port("127.0.0.1"):
                self._gateway_process = self._gateway.open(self._url)
                running.callback(lambda: self._gateway_process.stop())
                startup.prepare()
                saved_address.save(self._gateway, self._url)
            command, variables = programs.module("config.cli", "serve")
            variables[environment.ONLINE] = "1"
            self._site = Child(command, variables, shares_the_terminal=True)
            running.callback(self._site.stop)
            self._wait_for_the_site()
            with closing(connection):
                when_online()
            self._keep_up()

    def _wait_for_the_site(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not _site_answers():
            if time.monotonic() > deadline:
                raise CommandError(
                    f"The site gave no answer in {_SECONDS_TO_START} s. "
                    f"`{environment.command_line('doctor')}` may say why."
                )
            self._pause(0.1)

    def _keep_up(self) -> NoReturn:
        while True:
            self._warn_daily()
            if self._gateway_process.has_ended:
                self._pause(settings.ADDRESS_RETRY_SECONDS)
            for _second in range(settings.ADDRESS_CHECK_SECONDS):
                if self._gateway_process.has_ended:
                    break
                self._pause(1)
            try:
                self._reopen_if_closed()
            except Unavailable as failure:
                if str(failure) != self._last_failure:
                    logger.warning("%s", failure)
                self._last_failure = str(failure)

    def _reopen_if_closed(self) -> None:
        if self._gateway_process.has_ended:
            self._note_outage()
        saved_address.require_unchanged(self._gateway, self._gateway.address())
        if self._gateway_process.has_ended or not self._gateway.is_serving(self._url):
            self._note_outage()
            self._gateway_process.stop()
            self._gateway_process = self._gateway.open(self._url)
        self._last_failure = ""

    def _note_outage(self) -> None:
        """Stop the clocks now, since the site's own next check may come after all is well again."""
        with suppress(DatabaseError), closing(connection):
            cause = f"{self._gateway.name} has stopped serving it."
            address.note_failing(self._url, cause, is_certain=True)

    def _warn_daily(self) -> None:
        if time.time() >= self._next_warning_at and (warning := self._gateway.warning(WARN_AHEAD)):
            logger.warning("%s", warning)
        self._next_warning_at = max(self._next_warning_at, (time.time() // _DAY + 1) * _DAY)

    def _pause(self, seconds: float) -> None:
        time.sleep(seconds)
        if self._site.has_ended:
            raise CommandError(f"The site has stopped, so {self._gateway.name} is stopped too.")


def exit_on_signals() -> None:
    """Make Ctrl-C, a closed terminal and SIGTERM end this process by way of its clean-ups."""

    def stop(*_: object) -> NoReturn:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)  # a second one must not cut the clean-ups short
        sys.exit(0)

    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
            signal.signal(number, stop)


def _site_answers() -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", settings.PORT, timeout=10)) as site:
            site.request("GET", "/healthz")
            return site.getresponse().status == 200
    except (OSError, HTTPException):
        return False
