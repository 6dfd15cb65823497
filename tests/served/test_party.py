"""`./run party`. It only ever serves on loopback here: the other interfaces are made up."""

import io
import socket
from types import SimpleNamespace

import psutil
import pytest
import requests
import segno
from django.core.management import CommandError, call_command

from config.ops import network
from tests.support.site import Site


class PartySite(Site):
    parts = {"web": ["party", "--address", "127.0.0.1"]}


@pytest.fixture
def machine_with(monkeypatch):
    def machine_with(addresses, down=()):
        addresses = {"lo": "127.0.0.1", **addresses}
        ipv6 = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
        listed = {
            name: [ipv6, SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return machine_with


def test_wifi_comes_before_cable_and_both_before_containers_and_tunnels(machine_with):
    machine_with(
        {
            "docker0": "172.17.0.1",
            "tailscale0": "100.101.102.103",
            "enp0s1": "169.254.3.4",
            "usb0": "192.168.42.7",
            "eth0": "10.0.0.5",
            "wlp2s0": "192.168.1.23",
        }
    )
    order = [own.interface for own in network.local_addresses()]
    assert order == ["wlp2s0", "eth0", "usb0", "enp0s1", "docker0", "tailscale0"]


def test_an_interface_that_is_down_or_public_is_not_chosen(machine_with):
    machine_with({"wlan0": "192.168.1.23", "eth0": "93.184.216.34"}, down=["wlan0"])
    assert network.local_addresses() == []


def test_with_no_network_it_says_what_to_do(machine_with):
    machine_with({})
    with pytest.raises(CommandError, match="Join a Wi-Fi network"):
        call_command("party")


def test_an_address_that_is_not_the_machines_is_refused_with_those_that_are(machine_with):
    machine_with({})
    with pytest.raises(CommandError, match=r"not an address of this machine.*127\.0\.0\.1 \(lo\)"):
        call_command("party", "--address", "127.0.0.9")


@pytest.mark.served
def test_a_party_uses_its_own_address_whatever_the_site_is_otherwise_set_up_for(tmp_path):
    site = PartySite(tmp_path, SITE_URL="https://cards.example.org", TRUSTED_PROXIES="1")
    try:
        site.start()
        phone = requests.Session()
        phone.get(f"{site.url}/new/")
        form = {
            "name": "Kari",
            "players": 8,
            "length": "days",
            "csrfmiddlewaretoken": phone.cookies["partners_csrf"],
        }
        lobby = phone.post(f"{site.url}/new/", form, headers={"Origin": site.url})
        second = site.run(*site.parts["web"], check=False)
    finally:
        site.kill()
    code = io.StringIO()
    segno.make_qr(site.url).terminal(code, compact=True)
    assert f'value="{site.url}/join/' in lobby.text
    assert code.getvalue() in site.log
    assert "Anyone on the network can read the traffic" in site.log
    assert (second.returncode, second.stdout) == (1, "")
    assert "already running" in second.stderr
