"""The shared screen: the public table, for a room to look at."""

from dataclasses import dataclass

from games.models import Game

from .links import game_path, invite_link
from .visit import Visit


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
        # The query changes with the link, so that an open page fetches the new picture.
        qr_code = game_path("qr_code", game.code, visit.key, v=game.invite_key[-6:])
        return SharedScreen(invite_link(game), qr_code)
    rematch = game.rematch
    # A host who has since withdrawn the rematch's link, or made another, is not followed.
    if rematch and rematch.screen_key == visit.key and rematch.status != Game.Status.CANCELLED:
        return SharedScreen(next_screen=game_path("table", rematch.code, visit.key))
    return SharedScreen()
