import pytest

from tests.support.tailscale import Tailscale


@pytest.fixture
def tailscale(tmp_path, monkeypatch):
    """The stand-in, which is also this process's own `tailscale`."""
    stand_in = Tailscale(tmp_path / "tailscale")
    monkeypatch.setenv("PATH", stand_in.variables["PATH"])
    return stand_in
