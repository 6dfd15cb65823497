"""A stand-in for Tailscale, which no test may contact. Its command is `program.py`."""

import json
import os
import shlex
import sys
from pathlib import Path

from tests.support.go_betweens import certificate
from tests.support.programs import free_port

NAME = "laptop.tail1234.ts.net"
OTHER_NAME = "laptop-1.tail1234.ts.net"
URL = f"https://{NAME}"


class Tailscale:
    """It is logged in and allows Funnel, until `set` says otherwise."""

    def __init__(self, folder, outside_port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.certificate = str(certificate(self.folder, NAME, OTHER_NAME))
        # The host's own machine reaches the name inside the tailnet, and friends from outside.
        self.inside_port, self.outside_port = free_port(), outside_port or free_port()
        self._state = {}
        self.set(
            daemon="up",  # or "down", "frozen" or "garbled"
            backend="Running",
            name=NAME,
            is_online=True,
            key_expiry=None,
            funnel="allowed",  # or "waits", "exits" or "silent"
            is_operator=True,
            others={},  # what the host has Tailscale serve already
            ports=[self.inside_port, self.outside_port],
        )
        script = self.folder / "tailscale"
        command = [sys.executable, "-IS", Path(__file__).with_name("program.py"), self.folder]
        script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        script.chmod(0o755)

    def set(self, **changes):
        self._state |= changes
        draft = self.folder / "draft.json"
        draft.write_text(json.dumps(self._state))
        draft.replace(self.folder / "state.json")

    @property
    def variables(self):
        """The environment of the host's machine."""
        return {
            "PATH": f"{self.folder}:{os.environ['PATH']}",
            "LOOPBACK_NAMES": f"{NAME}:{self.inside_port} {OTHER_NAME}:{self.inside_port}",
            "REQUESTS_CA_BUNDLE": self.certificate,
        }

    @property
    def calls(self):
        return set((self.folder / "calls").read_text().splitlines())

    @property
    def tunnel(self):
        """The id of the process that serves, if one does."""
        file = self.folder / "tunnel"
        return int(file.read_text()) if file.exists() else None
