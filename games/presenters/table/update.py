"""The update that the stream brings: new moves, drawn for everybody who follows a table."""

from datetime import datetime
from typing import NamedTuple

from games.models import Game

from .public_table import public_table
from .show import MOVES_AN_ANSWER, Reel
from .stage import Stage


class Update(NamedTuple):
    version: int
    backdrop: str
    turns: str
    reel: Reel
    stage: Stage
    deadline: datetime | None


def update_since(game: Game, since: int) -> Update | None:
    """The moves after `since` as a spectator sees them, or None if a tab must ask for itself."""
    if not (game.is_running and 0 < game.move_count - since <= MOVES_AN_ANSWER):
        return None
    table = public_table(game)
    if not table.is_of_one_moment:
        return None
    show = table.show_from(since, table.view)
    reel, stage = show.reel(since, game.move_count), show.at(game.move_count)
    return Update(game.version, table.backdrop, table.turns, reel, stage, table.deadline)
