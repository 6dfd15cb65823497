"""Tailscale Funnel, which gives a machine at home a lasting https address.

The tunnel is a `tailscale funnel` in the foreground. It ends with that process, and leaves the
host's other Tailscale settings alone, which `--bg` and `reset` would not.
"""

import re
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from config.environment import command_line

from . import tailscale
from .child import Child
from .gateway import WARN_AHEAD, Gateway, Unavailable

_PORT_IS_TAKEN = (
    "Tailscale already serves something else on port 443 of this machine. "
    "`tailscale serve status` shows what. Stop that, and try again."
)


class Funnel(Gateway):
    setting = "funnel"
    name = "Tailscale Funnel"
    seconds_to_open = 30

    def address(self) -> str:
        tailscale.wait_while_starting()
        return tailscale.machine().url

    def is_serving(self, url: str) -> bool:
        return _is_open(url)

    def warning(self, ahead: timedelta) -> str | None:
        return key_warning(ahead)

    def _start(self, url: str) -> Child:
        # Another's entry would later be taken for ours.
        for entries in tailscale.served():
            names = [*(entries.get("Web") or ()), *(entries.get("AllowFunnel") or ())]
            if "443" in (entries.get("TCP") or ()) or f"{urlsplit(url).hostname}:443" in names:
                raise Unavailable(_PORT_IS_TAKEN)
        return Child(*tailscale.command("funnel", settings.PORT))

    def _raise_known_failure(self, lines: list[str]) -> None:
        said = " ".join(lines)
        if "Available on the internet" in said:
            return
        if "access denied" in said.lower():
            raise Unavailable(
                "Tailscale does not let this user open a tunnel. "
                "Run `sudo tailscale set --operator=$USER` once, and try again."
            )
        if re.search(r"already exists|in use", said):
            raise Unavailable(_PORT_IS_TAKEN)
        if "funnel" in said.lower() and (link := re.search(r"https://\S+", said)):
            raise Unavailable(
                f"Funnel is not allowed for this machine yet. Allow it at {link[0]} and try again."
            )

    def _unknown_failure(self, child: Child) -> str:
        how = "ended" if child.has_ended else f"waited for {self.seconds_to_open} s"
        said = " ".join(child.lines)[:300] or "nothing"
        return (
            f"Tailscale {how} without opening the tunnel (it said: {said}). "
            f"Run `tailscale funnel {settings.PORT}` by hand to see what it needs."
        )


def fault(url: str) -> str | None:
    """Say why friends can't come through Funnel to this address, if they can't."""
    try:
        machine = tailscale.machine()
        if machine.url != url:
            return (
                f"Tailscale now calls this machine {machine.url}. "
                f"`{command_line('online')}` says how to get the old name back."
            )
        if not machine.is_connected:
            return "Tailscale has lost its connection. Check this machine's internet."
        if not machine.may_use_funnel:
            return f"Funnel is no longer allowed for this machine. See {tailscale.ADMIN_CONSOLE}."
        if not _is_open(url):
            return f"Funnel does not serve {url}. `{command_line('online')}` keeps it up."
    except Unavailable as cause:
        return str(cause)
    return None


def key_warning(ahead: timedelta = WARN_AHEAD) -> str | None:
    """Warn if this machine's key expires soon, since the address then stops working."""
    with suppress(Unavailable):
        expiry = tailscale.machine().key_expires_at
        if expiry and expiry - timezone.now() < ahead:
            return (
                f"This machine's Tailscale key expires on {expiry:%Y-%m-%d}, which takes the site "
                f"offline. Choose “Disable key expiry” for it at {tailscale.ADMIN_CONSOLE}."
            )
    return None


def _is_open(url: str) -> bool:
    name = f"{urlsplit(url).hostname}:443"
    return any((entries.get("AllowFunnel") or {}).get(name) for entries in tailscale.served())
