"""This machine's addresses, read from its own interfaces. No other host is contacted."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

# How the names of interfaces begin.
_WIFI = ("wl",)
_ETHERNET = ("en", "eth")
_CONTAINERS = ("docker", "br-", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vbox", "vmnet")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp")


class OwnAddress(NamedTuple):
    interface: str
    ip: IPv4Address

    def __str__(self) -> str:
        return f"{self.ip} ({self.interface})"


def own_addresses() -> list[OwnAddress]:
    """The IPv4 addresses of the interfaces that are up."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return [
        OwnAddress(interface, IPv4Address(address.address))
        for interface, addresses in psutil.net_if_addrs().items()
        for address in addresses
        # A second address may be listed under an alias, such as eth0:1.
        if address.family == socket.AF_INET and interface.partition(":")[0] in up
    ]


def local_addresses() -> list[OwnAddress]:
    """The addresses on local networks, with the one that a phone is likeliest to reach first.

    A public address is left out: the whole internet could come to the party.
    """
    local = (own for own in own_addresses() if not (own.ip.is_global or own.ip.is_loopback))
    return sorted(local, key=_drawbacks)


def _drawbacks(own: OwnAddress) -> tuple[bool, ...]:
    return (
        own.interface.startswith(_CONTAINERS + _TUNNELS),
        own.ip.is_link_local,
        not own.interface.startswith(_WIFI),
        not own.interface.startswith(_ETHERNET),
    )
