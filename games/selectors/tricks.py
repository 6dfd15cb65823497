"""A finished trick, laid out to be looked back on."""

from collections.abc import Sequence
from typing import NamedTuple

from games import words
from games.rules.cards import Card
from games.rules.events import EventKind
from games.rules.trick import Trick

from .log import Happening, Line, move_lines
from .roster import Roster


class Laid(NamedTuple):
    name: str
    card: Card
    die: int | None  # the last that the seat rolled
    won: bool


class PastTrick(NamedTuple):
    number: int
    first_move: int
    cards: tuple[Laid, ...]
    war: str
    lines: tuple[Line, ...]


def past_trick(trick: Trick, happened: Sequence[Happening], roster: Roster) -> PastTrick:
    events = [h.event for h in happened]
    played = {h.event.seat: h.move for h in happened if h.event.kind is EventKind.PLAYED}
    dice = {event.seat: event.faces[-1] for event in events if event.kind is EventKind.ROLLED}
    wars = [words.war_name(event.rank) for event in events if event.kind is EventKind.WAR_BEGAN]
    cards = (
        Laid(roster.at(played[seat])[seat], card, dice.get(seat), seat == trick.winner.seat)
        for seat, card in trick.plays
    )
    lines = move_lines((h for h in happened if h.event.kind is not EventKind.PLAYED), roster)
    first = happened[0]
    return PastTrick(first.trick + 1, first.move, tuple(cards), " → ".join(wars), tuple(lines))


def last_trick(
    tricks: Sequence[Trick], lately: Sequence[Happening], roster: Roster
) -> PastTrick | None:
    happened = [h for h in lately if h.trick == len(tricks) - 1]
    return past_trick(tricks[-1], happened, roster) if happened else None
