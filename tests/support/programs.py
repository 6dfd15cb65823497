import os
import shutil
import socket
import time

import pytest

# Between looks at a table where it is a bot's turn. Each look takes CPU from the bots.
WHILE_BOTS_THINK = 0.25


def program(*names):
    """Its path. Without it a test is skipped, but in CI it fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=60, pause=0.1):
    """The first true answer. The limit is only there so that a failure ends."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, f"never came true: {check}"
        time.sleep(pause)
    return answer
