"""The three lengths of game that a host chooses between, and how long each takes."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.models import Pace, RollWait, Terms
from games.rules.table import Table, nearest_tables, tables_for


class Length(NamedTuple):
    label: str
    pace: Pace
    roll_wait: RollWait
    has_fewest_decks: bool
    # How long a game of eight takes in `./test bench pace`, without plans and with them.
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
USUAL_LENGTH = Terms.length


def resized(terms: Terms, people: int) -> Terms:
    """Return the terms for the table that seats this many people with the fewest bots.

    A short game stays short.
    """
    planned = terms.table
    nearest = nearest_tables(people)[0]
    if nearest.seats == planned.seats:
        return terms
    has_fewer_decks = planned.decks == planned.fewest_decks < planned.usual.decks
    if LENGTHS[terms.length].has_fewest_decks or has_fewer_decks:
        thin = (replace(table, decks=table.fewest_decks) for table in tables_for(nearest.seats))
        nearest = min(thin, key=lambda table: table.tricks)
    table = replace(planned, suits=nearest.suits, team_size=nearest.team_size, decks=nearest.decks)
    return replace(terms, table=table)
