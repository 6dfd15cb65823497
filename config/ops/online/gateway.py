"""What Funnel and Caddy have in common: each brings visitors from an https address to PORT."""

import time
from abc import ABC, abstractmethod
from datetime import timedelta

from django.core.management import CommandError

from .child import Child

WARN_AHEAD = timedelta(days=30)


class Unavailable(CommandError):
    """The gateway can't serve. The text is one line, which ends with the next step."""


class MayNotListen(Unavailable):
    """This user may not use the web's ports. The systemd service may."""


class Gateway(ABC):
    setting: str  # its value of ONLINE_BY
    name: str
    seconds_to_open: int

    @abstractmethod
    def address(self) -> str:
        """The address that it would serve now."""

    @abstractmethod
    def is_serving(self, url: str) -> bool:
        """Whether it really serves this address. That its program runs is no proof."""

    def warning(self, ahead: timedelta) -> str | None:
        """What will stop it within this time, unless the host sees to it."""
        return None

    def open(self, url: str) -> Child:
        """Start serving the address, or say why that fails and leave nothing running."""
        child = self._start(url)
        deadline = time.monotonic() + self.seconds_to_open
        try:
            while True:
                is_over = child.has_ended or time.monotonic() > deadline
                self._raise_known_failure(child.lines)
                if is_over:
                    raise Unavailable(self._unknown_failure(child))
                if self.is_serving(url):
                    return child
                time.sleep(0.25)
        except BaseException:
            child.stop()
            raise

    @abstractmethod
    def _start(self, url: str) -> Child:
        """Start its program, unless something is in the way."""

    @abstractmethod
    def _raise_known_failure(self, lines: list[str]) -> None:
        """Raise `Unavailable` for a failure that its program has printed, if it has."""

    @abstractmethod
    def _unknown_failure(self, child: Child) -> str:
        """Explain that its program has ended, or has taken too long."""
