"""A program that `online` starts, and that must not outlive it."""

import ctypes
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping

_PR_SET_PDEATHSIG = 1
_SECONDS_TO_STOP = 8


class Child:
    """A running program. Unless it `shares_the_terminal`, its latest lines are kept, unprinted."""

    def __init__(
        self, command: list[str], variables: Mapping[str, str], *, shares_the_terminal: bool = False
    ) -> None:
        self._lines: deque[str] = deque(maxlen=100)
        self._process = subprocess.Popen(
            command,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=None if shares_the_terminal else subprocess.PIPE,
            stderr=None if shares_the_terminal else subprocess.STDOUT,
            text=True,
            errors="replace",
            # Ctrl-C then reaches only `online`, which stops its children in order.
            start_new_session=True,
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    @property
    def lines(self) -> list[str]:
        """What it has printed lately, to its last word if it has ended."""
        if self.has_ended:
            self._reader.join(1)
        return list(self._lines)

    def stop(self) -> None:
        """Ask it to end, and kill it if it will not."""
        self._process.terminate()
        try:
            self._process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read(self) -> None:
        if output := self._process.stdout:
            with output:
                for line in filter(None, map(str.strip, output)):
                    self._lines.append(line)


def _end_with_parent() -> None:
    """Have Linux end this process even if `online` is killed, so that no tunnel is left open."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
