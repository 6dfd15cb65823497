"""`online --at-boot`, with stand-ins for `systemctl` and `sudo` that change nothing."""

import io
import os
import socket
from configparser import ConfigParser

import pytest

from config import settings_file
from config.ops.online import boot, supervisor
from tests.hosting.host import Host
from tests.support.luck import loopback_names
from tests.support.programs import free_port
from tests.support.site import ROOT
from tests.support.tailscale import OTHER_NAME, URL

SYSTEMCTL = """#!/bin/sh
echo "$*" >>"$0.calls"
[ "$1" != is-system-running ] || echo "${SYSTEM_STATE:-running}"
[ "$1" != "${FAILING:-}" ] || { echo "Access denied" >&2; exit 1; }
"""
# As it ends for a user who is not root.
CADDY = "#!/bin/sh\necho 'Error: listen tcp :443: bind: permission denied'; exit 1\n"


@pytest.fixture
def host(tmp_path, tailscale, monkeypatch, django_db_blocker, settings):
    settings.PORT, settings.HTTP_PORT = free_port(), free_port()
    monkeypatch.setattr(supervisor, "exit_on_signals", lambda: None)
    monkeypatch.setattr(socket, "getaddrinfo", loopback_names.getaddrinfo)
    monkeypatch.setenv("LOOPBACK_NAMES", "cards.example.org")
    scripts = {"systemctl": SYSTEMCTL, "sudo": '#!/bin/sh\nexec "$@"\n', "caddy": CADDY}
    for name, script in scripts.items():
        (tailscale.folder / name).write_text(script)
        (tailscale.folder / name).chmod(0o755)
    monkeypatch.setattr(boot, "FILE", tmp_path / boot.FILE.name)
    monkeypatch.delenv("NOTICE_DELAY")
    monkeypatch.setattr("sys.stdin", io.StringIO("Y\n"))
    with django_db_blocker.unblock(), Host(tmp_path / "Kari’s 100% site").in_use() as host:
        yield host


def service():
    unit = ConfigParser(interpolation=None)
    unit.read(boot.FILE)
    return unit["Service"]


def test_it_shows_the_service_and_then_installs_and_starts_it(host, tailscale, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://me:hunter2@mail.example.org")
    tailscale.set(key_expiry="2999-01-01T00:00:00Z")
    shown = host.run("online", "--at-boot")
    assert shown.index(boot.FILE.read_text()) < shown.index("Write it")
    assert service()["ExecStart"] == f'"{ROOT}/run" "online" "--funnel"'
    assert '/Kari’s 100%% site/data"' in service()["Environment"]
    assert ("EMAIL_URL" in shown, "hunter2" in shown) == (True, False)
    assert settings_file.read(host.data) == {
        "EMAIL_URL": os.environ["EMAIL_URL"],
        "ONLINE_URL": URL,
        "ONLINE_BY": "funnel",
    }
    assert ("expires on 2999-01-01" in shown, tailscale.tunnel) == (True, None)
    calls = (tailscale.folder / "systemctl.calls").read_text().splitlines()
    assert calls[1:] == ["daemon-reload", f"enable {boot.SERVICE}", f"restart {boot.SERVICE}"]


def test_a_domains_service_may_listen_on_the_webs_ports(host):
    domain = f"cards.example.org:{free_port()}"
    assert "setcap" in host.failure("online", "--domain", domain)
    host.run("online", "--domain", f"{domain}/", "--at-boot")
    assert service()["ExecStart"].endswith(f'"--domain" "https://{domain}"')
    assert service()["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"


def test_what_would_stop_the_service_is_said_before_it_is_written(host, tailscale):
    tailscale.set(is_operator=False)
    assert "--operator" in host.refusal("online", "--at-boot")
    typo = f"crads.example.org:{free_port()}"
    assert "Check its spelling" in host.refusal("online", "--at-boot", "--domain", typo)
    assert not boot.FILE.exists()


def test_a_new_address_is_accepted_once_and_not_at_every_boot(host, tailscale, settings):
    settings.ONLINE_URL = URL
    tailscale.set(name=OTHER_NAME)
    assert "--new-address" in host.refusal("online", "--at-boot")
    host.run("online", "--at-boot", "--new-address")
    assert settings_file.read(host.data)["ONLINE_URL"] == f"https://{OTHER_NAME}"
    assert "--new-address" not in service()["ExecStart"]


@pytest.mark.parametrize(
    ("answer", "variables", "said"),
    [
        ("\n", {}, "Nothing was written"),
        ("", {}, "no answer"),
        ("y\n", {"SYSTEM_STATE": "offline"}, "needs systemd"),
        ("y\n", {"FAILING": "enable"}, "failed: Access denied"),
    ],
)
def test_without_a_yes_or_a_working_systemd_nothing_is_left(
    host, monkeypatch, answer, variables, said
):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert said in host.refusal("online", "--at-boot")
    assert not boot.FILE.exists()
