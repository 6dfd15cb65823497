"""The three lengths of game that a host chooses between, and how long each takes."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.models import Pace, RollWait
from games.rules.table import Table, nearest_tables, tables_for


class Length(NamedTuple):
    label: str
    pace: Pace
    roll_wait: RollWait
    has_fewest_decks: bool
    # Simulated for eight people, by `./test bench pace`: as it comes, and if all plan their hands.
    takes: timedelta
    takes_with_plans: timedelta | None

    def applied_to(self, table: Table) -> Table:
        return replace(table, decks=table.fewest_decks) if self.has_fewest_decks else table

    def scale_for(self, table: Table, people: int) -> float:
        """How this table compares with the simulated one, by the cards that people must play."""
        simulated = self.applied_to(Table())
        return people * table.tricks / (simulated.seats * simulated.tricks)


LENGTHS = {
    "tonight": Length(
        label=gettext_noop("Tonight"),
        pace=Pace.LIVE,
        roll_wait=RollWait.TURN,
        has_fewest_decks=False,
        takes=timedelta(minutes=22),
        takes_with_plans=None,
    ),
    "days": Length(
        label=gettext_noop("Over days"),
        pace=Pace.DAY,
        roll_wait=RollWait.HOUR,
        has_fewest_decks=False,
        takes=timedelta(days=9.9),
        takes_with_plans=timedelta(days=4.6),
    ),
    "short": Length(
        label=gettext_noop("A short game over days"),
        pace=Pace.DAY,
        roll_wait=RollWait.HOUR,
        has_fewest_decks=True,
        takes=timedelta(days=4.1),
        takes_with_plans=timedelta(days=2.4),
    ),
}
USUAL_LENGTH = "days"


def length_of(table: Table, pace: int) -> str:
    """The name of the length that is nearest to a game's terms."""
    if pace == Pace.LIVE:
        return "tonight"
    return "short" if _is_short(table) else USUAL_LENGTH


def best_table_for(people: int, planned: Table, earlier: Iterable[Table] = ()) -> Table:
    """The table with the fewest bots, by the planned one's house rules, and short if that was.

    Some sizes have only one length. Then the `earlier` tables, the latest first, tell which it is.
    """
    nearest = nearest_tables(people)[0]
    if nearest.seats == planned.seats:
        return planned
    with_a_choice = (one for one in (planned, *earlier) if one.fewest_decks < one.usual.decks)
    if _is_short(next(with_a_choice, planned)):
        thin = (replace(table, decks=table.fewest_decks) for table in tables_for(nearest.seats))
        nearest = min(thin, key=lambda table: table.tricks)
    return replace(planned, suits=nearest.suits, team_size=nearest.team_size, decks=nearest.decks)


def _is_short(table: Table) -> bool:
    return table.decks == table.fewest_decks < table.usual.decks
