"""A finished trick, laid out to be looked back on."""

from collections.abc import Sequence
from typing import NamedTuple

from games import words
from games.rules.cards import Card
from games.rules.events import EventKind
from games.rules.trick import Trick
from games.selectors.log import LoggedEvent
from games.selectors.roster import Roster


class TrickCard(NamedTuple):
    name: str
    card: Card
    die: int | None  # the last that the seat rolled
    won: bool


class PastTrick(NamedTuple):
    cards: tuple[TrickCard, ...]
    war: str


def last_trick(
    tricks: Sequence[Trick], lately: Sequence[LoggedEvent], roster: Roster
) -> PastTrick | None:
    """Lay out the latest finished trick from its own events."""
    happened = [logged for logged in lately if logged.trick == len(tricks) - 1]
    if not happened:
        return None
    trick = tricks[-1]
    events = [logged.event for logged in happened]
    played_at = {one.event.seat: one.move for one in happened if one.event.kind is EventKind.PLAYED}
    dice = {event.seat: event.faces[-1] for event in events if event.kind is EventKind.ROLLED}
    wars = [words.war_name(event.rank) for event in events if event.kind is EventKind.WAR_BEGAN]
    cards = (
        TrickCard(roster.at(played_at[seat])[seat], card, dice.get(seat), seat == trick.winner.seat)
        for seat, card in trick.plays
    )
    return PastTrick(tuple(cards), " → ".join(wars))
