"""The three lengths of game that a host chooses between, and how long each takes."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.models import Pace, RollWait, Terms
from games.rules.table import MAX_SEATS, Table, nearest_tables, tables_for


class Length(NamedTuple):
    label: str
    pace: Pace
    roll_wait: RollWait
    has_fewest_decks: bool
    # How long a game of eight takes in `./test bench pace`, if all are asked everything,
    # and if all are called only when it matters.
    takes: timedelta
    takes_if_called_less: timedelta | None

    def applied_to(self, table: Table) -> Table:
        return replace(table, decks=table.fewest_decks) if self.has_fewest_decks else table


class Estimate(NamedTuple):
    takes: timedelta
    takes_if_called_less: timedelta | None


LENGTHS = {
    "tonight": Length(
        label=gettext_noop("Tonight"),
        pace=Pace.LIVE,
        roll_wait=RollWait.TURN,
        has_fewest_decks=False,
        takes=timedelta(minutes=22),
        takes_if_called_less=None,
    ),
    "days": Length(
        label=gettext_noop("Over days"),
        pace=Pace.DAY,
        roll_wait=RollWait.HOUR,
        has_fewest_decks=False,
        takes=timedelta(days=9.9),
        takes_if_called_less=timedelta(days=2.2),
    ),
    "short": Length(
        label=gettext_noop("A short game over days"),
        pace=Pace.DAY,
        roll_wait=RollWait.HOUR,
        has_fewest_decks=True,
        takes=timedelta(days=4.1),
        takes_if_called_less=timedelta(days=0.8),
    ),
}
USUAL_LENGTH = Terms.length


def estimate(terms: Terms, people: int) -> Estimate:
    """How long a game takes, scaled from the simulated one by the cards that people must play."""
    # The pace may have overruled the length.
    is_live = terms.pace == Pace.LIVE
    name = "tonight" if is_live else USUAL_LENGTH if terms.length == "tonight" else terms.length
    length, table = LENGTHS[name], terms.table
    simulated = length.applied_to(Table())
    scale = people * table.tricks / (simulated.seats * simulated.tricks)
    called_less = length.takes_if_called_less
    return Estimate(length.takes * scale, called_less and called_less * scale)


def usual_table(people: int) -> Table:
    """The smallest table for these people where all have a partner, and there are three teams."""
    tables = (table for size in range(people, MAX_SEATS + 1) for table in tables_for(size))
    return next(table for table in tables if table.team_size > 1 and len(table.suits) >= 3)


def tables_to_offer(people: int) -> list[Table]:
    """The usual table, and then the others that these people fill with the fewest bots."""
    return list(dict.fromkeys([usual_table(people), *nearest_tables(people)]))


def at_table(terms: Terms, table: Table) -> Terms:
    """The same terms with these teams. A short game stays short."""
    planned = terms.table
    if (table.suits, table.team_size) == (planned.suits, planned.team_size):
        return terms
    has_fewer_decks = planned.decks == planned.fewest_decks < planned.usual.decks
    is_short = LENGTHS[terms.length].has_fewest_decks or has_fewer_decks
    decks = table.fewest_decks if is_short else table.decks
    return replace(
        terms, table=replace(planned, suits=table.suits, team_size=table.team_size, decks=decks)
    )


def resized(terms: Terms, people: int) -> Terms:
    """The terms for this many people, at the planned table unless the usual needs fewer bots."""
    usual = usual_table(people)
    return terms if people <= terms.table.seats <= usual.seats else at_table(terms, usual)
