"""What a player can really do about the next game, when theirs is over."""

from typing import NamedTuple

from games.models import Member
from games.presenters.paths import game_path
from games.presenters.visit import Visit
from games.selectors import groups


class NextGame(NamedTuple):
    is_filling: bool = False
    has_started: bool = False
    my_table: str = ""  # its path, once the reader has a seat there
    is_shut_out: bool = False
    is_member: bool = False
    is_in: bool = False  # for the game after it


def next_game(visit: Visit) -> NextGame | None:
    game = visit.game
    if not (game.is_finished and (visit.seat or visit.member)):
        return None
    reader, member = visit.reader, visit.member
    coming = groups.game_after(game)
    if game.group_id and not member:
        is_welcome = coming and groups.welcomes_outsiders(game, coming)
        if not is_welcome or groups.is_removed(game.group_id, reader):
            return NextGame(is_shut_out=True)
    if not coming:
        return NextGame(is_member=bool(member))
    return NextGame(
        is_filling=coming.in_lobby,
        has_started=coming.is_running,
        my_table=game_path("table", coming.code) if groups.sits_at(coming, reader) else "",
        is_member=bool(member),
        is_in=bool(member and member.wish != Member.Wish.ASK),
    )
