"""The systemd service that runs `online` at every boot."""

import os
import pwd
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from config import environment, scratch_files

from .gateway import Gateway

SERVICE = "secret-partners-online"
FILE = Path(f"/etc/systemd/system/{SERVICE}.service")

_UNIT = """\
[Unit]
Description=Secret Partners at {url}
Wants=network-online.target
After=network-online.target{after}
StartLimitIntervalSec=0

[Service]
User={user}
ExecStart={command}
Environment={variables}
Restart=always
RestartSec={pause}
KillMode=mixed
TimeoutStopSec=20
LimitNOFILE=32768
NoNewPrivileges=yes
PrivateTmp=yes
{rights}
[Install]
WantedBy=multi-user.target
"""


def require_systemd() -> None:
    state = ""
    if shutil.which("systemctl"):
        asked = subprocess.run(["systemctl", "is-system-running"], capture_output=True, text=True)
        state = asked.stdout.strip()
    if state in ("", "offline", "unknown"):
        raise CommandError(
            "--at-boot needs systemd, which this machine does not run. "
            f"Keep `{environment.command_line('online')}` running in a terminal."
        )


def unit(gateway: Gateway, url: str) -> str:
    """Write the service for this user, this copy of the program and this DATA_DIR."""
    is_caddy = gateway.setting == "caddy"
    program = environment.CHECKOUT / "run" if environment.in_checkout() else sys.argv[0]
    command = [
        os.path.abspath(program),
        "online",
        *(["--domain", url] if is_caddy else ["--funnel"]),
    ]
    # The service must find the same Python, and the same `tailscale` or `caddy`.
    variables = [
        f"DATA_DIR={settings.DATA_DIR}",
        f"PATH={os.environ['PATH']}",
        "PYTHONUNBUFFERED=1",
    ]
    return _UNIT.format(
        url=url,
        after="" if is_caddy else " tailscaled.service",
        user=pwd.getpwuid(os.getuid()).pw_name,
        command=" ".join(map(_quoted, command)),
        variables=" ".join(map(_quoted, variables)),
        # A start that fails must not hammer the certificate authority.
        pause=60 if is_caddy else 10,
        rights="AmbientCapabilities=CAP_NET_BIND_SERVICE\n" if is_caddy else "",
    )


def install(text: str) -> None:
    """Put the service in place, and enable it. If that fails, a new one is taken away again."""
    is_new = not FILE.exists()
    with scratch_files.folder(settings.DATA_DIR) as folder:
        (draft := folder / FILE.name).write_text(text)
        _as_root("install", "-m", "644", draft, FILE)
    try:
        _as_root("systemctl", "daemon-reload")
        _as_root("systemctl", "enable", SERVICE)
    except CommandError:
        if is_new:
            _as_root("rm", FILE)
        raise


def start() -> None:
    _as_root("systemctl", "restart", SERVICE)


def _as_root(*words: object) -> None:
    command = [*([] if os.geteuid() == 0 else ["sudo"]), *map(str, words)]
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except OSError as error:
        raise CommandError(f"Can't run {command[0]}: {error.strerror}.") from None
    if done.returncode:
        raise CommandError(f"`{shlex.join(command)}` failed: {' '.join(done.stderr.split())}")


def _quoted(word: str) -> str:
    """Quote a word for a unit file, where % begins a specifier."""
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
