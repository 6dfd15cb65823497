"""Asking the `tailscale` command about this machine. Nothing here changes a setting of it."""

import json
import os
import shutil
import subprocess
import time
from datetime import datetime
from typing import Any, NamedTuple

from .gateway import Unavailable

ADMIN_CONSOLE = "https://login.tailscale.com/admin/machines"
SECONDS_TO_ANSWER = 10
SECONDS_TO_START = 10
_ON_A_MAC = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
_STARTING = ("NoState", "Starting")
_NOT_RUNNING = {
    "NeedsLogin": (
        "Tailscale is not logged in. Run `sudo tailscale up --operator=$USER`, and open its link."
    ),
    "NeedsMachineAuth": f"Tailscale waits for this machine to be approved at {ADMIN_CONSOLE}.",
    "Stopped": "Tailscale is turned off. Run `sudo tailscale up`.",
}


class Machine(NamedTuple):
    url: str
    is_connected: bool
    may_use_funnel: bool
    key_expires_at: datetime | None


def command(*arguments: object) -> tuple[list[str], dict[str, str]]:
    """Give the command and the environment that run `tailscale` with these arguments."""
    if not (program := shutil.which("tailscale") or shutil.which(_ON_A_MAC)):
        raise Unavailable(
            "Tailscale is not installed. Get it from https://tailscale.com/download, "
            "or on a server with a domain of its own, add `--domain NAME`."
        )
    # Without this variable, the program on a Mac opens its window and never answers.
    return [program, *map(str, arguments)], os.environ | {"TAILSCALE_BE_CLI": "1"}


def machine() -> Machine:
    """Describe this machine, or say what keeps it from having an address."""
    status = _status()
    state, own = status.get("BackendState"), status.get("Self") or {}
    if state != "Running":
        starting = f"Tailscale is still starting ({state}). Check the network, and try again."
        raise Unavailable(_NOT_RUNNING.get(str(state), starting))
    if not (name := own.get("DNSName", "").rstrip(".").lower()):
        raise Unavailable(
            "Tailscale gives this machine no name. "
            "Turn MagicDNS on at https://login.tailscale.com/admin/dns."
        )
    expiry = own.get("KeyExpiry")
    return Machine(
        url=f"https://{name}",
        is_connected=own.get("Online", True),
        may_use_funnel="funnel" in (own.get("CapMap") or ()),
        key_expires_at=datetime.fromisoformat(expiry) if expiry else None,
    )


def wait_while_starting() -> None:
    """Give a Tailscale that has just been started, as at boot, a moment to come up."""
    deadline = time.monotonic() + SECONDS_TO_START
    while _status().get("BackendState") in _STARTING and time.monotonic() < deadline:
        time.sleep(0.5)


def served() -> list[dict[str, Any]]:
    """All that Tailscale serves from this machine: its lasting settings, and each command's own."""
    lasting = _ask("funnel", "status", "--json")
    return [lasting, *(lasting.get("Foreground") or {}).values()]


def _status() -> dict[str, Any]:
    return _ask("status", "--json", "--peers=false")


def _ask(*arguments: str) -> dict[str, Any]:
    words, variables = command(*arguments)
    restart = "Start its app, or run `sudo systemctl restart tailscaled`."
    try:
        done = subprocess.run(
            words,
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_TO_ANSWER,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"Tailscale gave no answer in {SECONDS_TO_ANSWER} s. {restart}") from None
    except OSError as error:
        raise Unavailable(f"Can't run {words[0]}: {error.strerror}. Install it again.") from None
    said = " ".join((done.stderr or done.stdout).split())[:200] or "nothing"
    if done.returncode:
        raise Unavailable(f"Tailscale is not running (it said: {said}). {restart}")
    try:
        return dict(json.loads(done.stdout) or {})
    except (ValueError, TypeError):
        raise Unavailable(
            f"`tailscale {' '.join(arguments)}` gave no status (it said: {said}). Update Tailscale."
        ) from None
