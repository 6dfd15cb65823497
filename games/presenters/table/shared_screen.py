"""The shared screen: the public table, for a room to look at."""

from dataclasses import dataclass

from games.models import Game
from games.presenters.lobby.invitation import invite
from games.presenters.paths import game_path
from games.presenters.visit import Visit
from games.selectors.links import may_follow


@dataclass(frozen=True)
class SharedScreen:
    invite_link: str = ""
    qr_code: str = ""
    next_screen: str = ""  # the rematch's, once there is one


def shared_screen(visit: Visit) -> SharedScreen | None:
    game = visit.game
    if not visit.is_screen:
        return None
    if game.in_lobby:
        shown = invite(visit)
        return SharedScreen(shown.link, shown.qr_code) if shown else SharedScreen()
    rematch = game.rematch
    if rematch and rematch.status != Game.Status.CANCELLED and may_follow(visit.key, rematch):
        return SharedScreen(next_screen=game_path("table", rematch.code, visit.key))
    return SharedScreen()
