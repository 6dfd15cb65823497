"""The address that `online` remembers. Every link that has been given out depends on it."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError

from config import environment, settings_file
from config.environment import command_line

from . import tailscale
from .gateway import Gateway


def require_unchanged(gateway: Gateway, url: str) -> None:
    """Refuse an address other than the saved one, and say how to get that back."""
    saved = settings.ONLINE_URL
    if saved in ("", url):
        return
    old = urlsplit(saved)
    if settings.ONLINE_BY == "caddy":
        way_back = f"run `{command_line('online', '--domain', old.netloc)}`"
    elif gateway.setting == "caddy":
        way_back = "leave --domain out"
    else:
        machine, _dot, network = old.netloc.partition(".")
        way_back = (
            f"rename this machine to {machine} at {tailscale.ADMIN_CONSOLE}, in the network "
            f"{network} (an old entry with that name must be renamed first)"
        )
    raise CommandError(
        f"The site is not served, since its address would be {url}, but its links lead to "
        f"{saved}. To get that back, {way_back}. To go on with the new one, which ends the old "
        "links and push, add --new-address."
    )


def require_no_other_in_environment(gateway: Gateway, url: str) -> None:
    """The environment wins over what is saved, so refuse one that would lead friends astray."""
    needed = {
        "SITE_URL": (settings.SITE_URL, [url]),
        "ONLINE_URL": (settings.ONLINE_URL, [url]),
        "ONLINE_BY": (settings.ONLINE_BY, [gateway.setting]),
        "HOST": (settings.HOST, ["127.0.0.1", "0.0.0.0"]),
    }
    for name, (value, allowed) in needed.items():
        if environment.is_in_environment(name) and value not in allowed:
            raise CommandError(f"{name} is {value}, but `online` needs {allowed[0]}. Unset {name}.")


def save(gateway: Gateway, url: str) -> None:
    if (url, gateway.setting) != (settings.ONLINE_URL, settings.ONLINE_BY):
        settings_file.save(settings.DATA_DIR, {"ONLINE_URL": url, "ONLINE_BY": gateway.setting})
        settings.ONLINE_URL, settings.ONLINE_BY = url, gateway.setting
