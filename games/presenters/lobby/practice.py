"""The tables that can be practised at, and which to try next."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import BotLevel
from games.presenters.game import PublicGame
from games.rules.table import Table, tables_for

_SIZES = (2, 4, 6, 8, 12, 16)


class PracticeTable(NamedTuple):
    shape: str  # as the form posts it
    label: str
    is_usual: bool


class StrongerTable(NamedTuple):
    shape: str
    invitation: str
    bot: str = BotLevel.STRONG


def shape_of(table: Table) -> str:
    """A table's teams, as a form names them."""
    return f"{len(table.suits)}x{table.team_size}"


def practice_tables() -> list[PracticeTable]:
    tables = (table for size in _SIZES for table in tables_for(size))
    return [PracticeTable(shape_of(table), _label(table), table == Table()) for table in tables]


def stronger_table(game: PublicGame) -> StrongerTable | None:
    """The table to try next: this one with strong bots, or else a larger one if there is any."""
    if game.bot_level == BotLevel.EASY:
        return StrongerTable(shape_of(game.table), _("Take on the strong bots"))
    size = next((size for size in _SIZES if size > game.table.seats), None)
    if not size:
        return None
    invitation = _("Try a table of %(n)d, with strong bots") % {"n": size}
    return StrongerTable(shape_of(tables_for(size)[0]), invitation)


def _label(table: Table) -> str:
    return _("%(players)d players: %(teams)d teams of %(size)d") % {
        "players": table.seats,
        "teams": len(table.suits),
        "size": table.team_size,
    }
