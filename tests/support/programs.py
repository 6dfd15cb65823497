import os
import shutil
import socket
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

# Between looks at a table where it is a bot's turn. Each look takes CPU from the bots.
WHILE_BOTS_THINK = 0.25
_PORTS = range(20_000, 32_000)


def program(*names):
    """Its path. Without it a test is skipped, but in CI it fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


def free_port():
    """A port that no other test has been given lately, and that no outgoing connection can take.

    Asking the system for any port would not do: it may give that out again before it is used.
    """
    counter = Path(tempfile.gettempdir(), f"secret-partners-ports-{os.getuid()}")
    while True:
        # Appending is atomic, so each try gets a number of its own.
        with counter.open("ab", buffering=0) as tries:
            tries.write(b".")
            port = _PORTS[tries.tell() % len(_PORTS)]
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(check, seconds=60, pause=0.1):
    """The first true answer. The limit is only there so that a failure ends."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, f"never came true: {check}"
        time.sleep(pause)
    return answer
