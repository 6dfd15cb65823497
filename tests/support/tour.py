"""An address for every kind of page, found from the site's routes."""

from contextlib import suppress

from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

from accounts.links import token_of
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
    paths = {"/no/such/page/", *addresses(kari, lobby, running, over).values()}
    return sorted(paths), session_of(kari)


def addresses(reader, lobby, running, over):
    """A path by the name of each route, and for a game's routes by the state of the game."""
    group = over.group
    games = {"lobby": lobby, "running": running, "finished": over}
    others = [
        {},
        {"group_code": group.code},
        {"group_code": group.code, "number": 1},
        {"key": invite_key(lobby)},
        {"key": invite_key(lobby), "member": group.members.last().pk},
        {"token": token_of(reader)},
        {"token": token_of(reader), "path": "games/"},
        {"key": "ended", "uidb36": "1"},
        {"object_id": 1},
        {"app_label": "games"},
        {"pk": 1},
    ]
    arguments = [*((state, {"code": game.code}) for state, game in games.items())]
    arguments += [("", values) for values in others]
    found = {("player", ""): reverse("player", args=[reader.code])}
    for name in route_names():
        for state, values in arguments * (name != "player"):
            with suppress(NoReverseMatch):
                found[name, state] = reverse(name, kwargs=values)
    return found


def route_names(resolver=None, namespace=""):
    for route in (resolver or get_resolver()).url_patterns:
        if isinstance(route, URLResolver):
            yield from route_names(route, f"{route.namespace}:" if route.namespace else namespace)
        elif route.name:
            yield namespace + route.name
