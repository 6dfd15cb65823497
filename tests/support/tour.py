"""An address for every kind of page, found from the site's routes."""

from contextlib import suppress

from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

from games.services.groups import settling
from games.services.table import chat

from .links import invite_key
from .positions import finished, mid_war
from .tables import account, guest, open_lobby, session_of


def every_page():
    """The paths, and the session of somebody who may see them: a player who is also an admin."""
    kari = account(is_staff=True, is_superuser=True)
    lobby = open_lobby(kari)
    running = mid_war([kari, guest("Ola")])
    over = finished([kari, guest("Åse")])
    settling.settle_groups()
    chat.say(running, kari, "Hei!")
    arguments = [
        {},
        *({"code": game.code} for game in (lobby, running, over)),
        {"group_code": over.group.code},
        {"group_code": over.group.code, "number": 1},
        {"key": invite_key(lobby)},
        {"token": "ended"},
        {"object_id": over.pk},
    ]
    paths = {"/no/such/page/", reverse("player", args=[kari.code])}
    for name in _route_names(get_resolver()):
        for values in arguments:
            with suppress(NoReverseMatch):
                paths.add(reverse(name, kwargs=values))
    return sorted(paths), session_of(kari)


def _route_names(resolver, namespace=""):
    for route in resolver.url_patterns:
        if isinstance(route, URLResolver):
            yield from _route_names(route, f"{route.namespace}:" if route.namespace else namespace)
        elif route.name:
            yield namespace + route.name
