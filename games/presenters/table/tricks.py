"""A finished trick, laid out to be looked back on."""

from collections.abc import Sequence
from typing import NamedTuple

from games import words
from games.rules.cards import Card
from games.rules.events import EventKind
from games.rules.trick import Trick
from games.selectors.log import LoggedEvent
from games.selectors.roster import Roster

from .log import LogLine, move_lines


class TrickCard(NamedTuple):
    name: str
    card: Card
    die: int | None  # the last that the seat rolled
    won: bool


class PastTrick(NamedTuple):
    number: int
    first_move: int
    cards: tuple[TrickCard, ...]
    war: str
    lines: tuple[LogLine, ...]

    @property
    def winning_card(self) -> Card:
        return next(played.card for played in self.cards if played.won)

    @property
    def outcome(self) -> str:
        """The sentence that says who won it."""
        return next(line.text for line in self.lines if line.kind == EventKind.TRICK_WON)

    @property
    def turning_points(self) -> list[LogLine]:
        """Its lines, less those that the cards and dice already show."""
        shown = (EventKind.ROLLED, EventKind.WAR_BEGAN)
        return [line for line in self.lines if line.kind not in shown]


def past_trick(trick: Trick, happened: Sequence[LoggedEvent], roster: Roster) -> PastTrick:
    """Lay out a trick from its own events."""
    plays = [logged for logged in happened if logged.event.kind is EventKind.PLAYED]
    others = [logged for logged in happened if logged.event.kind is not EventKind.PLAYED]
    played_at = {logged.event.seat: logged.move for logged in plays}
    events = [logged.event for logged in others]
    dice = {event.seat: event.faces[-1] for event in events if event.kind is EventKind.ROLLED}
    wars = [words.war_name(event.rank) for event in events if event.kind is EventKind.WAR_BEGAN]
    cards = (
        TrickCard(roster.at(played_at[seat])[seat], card, dice.get(seat), seat == trick.winner.seat)
        for seat, card in trick.plays
    )
    return PastTrick(
        number=happened[0].trick + 1,
        first_move=happened[0].move,
        cards=tuple(cards),
        war=" → ".join(wars),
        lines=tuple(move_lines(others, roster)),
    )


def last_trick(
    tricks: Sequence[Trick], lately: Sequence[LoggedEvent], roster: Roster
) -> PastTrick | None:
    happened = [logged for logged in lately if logged.trick == len(tricks) - 1]
    return past_trick(tricks[-1], happened, roster) if happened else None
