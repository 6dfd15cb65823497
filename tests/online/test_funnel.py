"""Each thing that Tailscale can lack gets one line with the next step."""

from datetime import timedelta

import pytest
from django.utils import timezone

from config.ops.online import funnel
from config.ops.online import tailscale as command
from config.ops.online.funnel import Funnel
from config.ops.online.gateway import Unavailable
from tests.support.tables import account, browser_of
from tests.support.tailscale import NAME, OTHER_NAME, URL

OTHERS_ON_443 = {"TCP": {"443": {"HTTPS": True}}, "AllowFunnel": {f"{NAME}:443": True}}


def failure():
    with pytest.raises(Unavailable) as raised:
        Funnel().open(Funnel().address())
    (line,) = str(raised.value).splitlines()
    return line


@pytest.mark.parametrize(
    ("state", "next_step"),
    [
        ({"daemon": "down"}, "systemctl restart tailscaled"),
        ({"daemon": "garbled"}, "Update Tailscale"),
        ({"backend": "NeedsLogin"}, "not logged in. Run `sudo tailscale up --operator"),
        ({"backend": "NeedsMachineAuth"}, "to be approved at"),
        ({"backend": "Stopped"}, "turned off. Run `sudo tailscale up`"),
        ({"name": ""}, "Turn MagicDNS on"),
        ({"funnel": "waits"}, "Allow it at https://login.tailscale.com/f/funnel?node=n123 "),
        ({"funnel": "exits"}, "Allow it at https://login.tailscale.com/f/funnel?node=n123 "),
        ({"is_operator": False}, "sudo tailscale set --operator=$USER"),
        ({"others": OTHERS_ON_443}, "something else on port 443"),
        ({"others": {"Foreground": {"1": OTHERS_ON_443}}}, "something else on port 443"),
    ],
)
def test_what_is_missing_is_named_with_the_next_step(tailscale, state, next_step):
    tailscale.set(**state)
    assert next_step in failure()
    assert not tailscale.tunnel


@pytest.mark.parametrize(
    ("state", "said"),
    [
        ({"daemon": "frozen"}, "gave no answer"),
        ({"backend": "NoState"}, "still starting"),
        ({"backend": "Starting"}, "still starting"),
        ({"funnel": "silent"}, "without opening the tunnel"),
    ],
)
def test_nothing_is_waited_for_without_a_limit(tailscale, monkeypatch, state, said):
    monkeypatch.setattr(Funnel, "seconds_to_open", 0)
    if "daemon" in state:
        monkeypatch.setattr(command, "SECONDS_TO_ANSWER", 0.2)
    monkeypatch.setattr(command, "SECONDS_TO_START", 0)
    tailscale.set(**state)
    assert said in failure()


def test_without_the_program_it_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "https://tailscale.com/download" in failure()


def test_on_a_mac_the_apps_program_is_run_as_a_command(tailscale, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(command, "_ON_A_MAC", str(tailscale.folder / "tailscale"))
    assert Funnel().address() == URL
    assert command.command("status")[1]["TAILSCALE_BE_CLI"] == "1"


def test_the_tunnel_is_watched_and_the_hosts_other_entries_are_left_alone(tailscale, settings):
    tailscale.set(others={"TCP": {"8443": {}}, "AllowFunnel": {f"{NAME}:8443": True}})
    assert "Funnel does not serve" in funnel.fault(URL)
    tunnel = Funnel().open(URL)
    try:
        assert funnel.fault(URL) is None
        tailscale.set(funnel="exits")
        assert "no longer allowed" in funnel.fault(URL)
        tailscale.set(is_online=False)
        assert "lost its connection" in funnel.fault(URL)
        tailscale.set(name=OTHER_NAME)
        assert OTHER_NAME in funnel.fault(URL)
    finally:
        tunnel.stop()
    reading = {"status --json --peers=false", "funnel status --json"}
    assert (tailscale.tunnel, tailscale.calls) == (None, {*reading, f"funnel {settings.PORT}"})


@pytest.mark.parametrize(("days", "is_warned"), [(None, False), (31, False), (29, True)])
def test_the_keys_expiry_is_told_a_month_ahead(tailscale, days, is_warned):
    expiry = days and timezone.now() + timedelta(days=days)
    tailscale.set(key_expiry=expiry and f"{expiry:%Y-%m-%dT%H:%M:%S.123456789Z}")
    warning = funnel.key_warning()
    assert f"{expiry:%Y-%m-%d}" in warning if is_warned else warning is None


def test_the_admins_front_page_warns_too(db, tailscale, settings):
    settings.IS_ONLINE = True
    tailscale.set(key_expiry=timezone.now().isoformat())
    admin = browser_of(account(is_staff=True, is_superuser=True))
    assert "Disable key expiry" in admin.get("/admin/").text
