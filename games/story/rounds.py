"""A game's log, sorted into its tricks and their throws. Moves are counted from 0."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules.cards import Card
from games.rules.events import Event, EventKind
from games.rules.moves import Faces


class Deed(NamedTuple):
    """A seat's move. Its number tells who had the seat then, and whether a stand-in made it."""

    seat: int
    move: int


class Roll(NamedTuple):
    deed: Deed
    faces: Faces


class Crowning(NamedTuple):
    deed: Deed
    chosen: int
    among: tuple[int, ...]


@dataclass
class Round:
    """A trick, or the final war, which comes after the last and has no cards."""

    number: int
    first_move: int
    last_move: int = 0
    cards: dict[int, Card] = field(default_factory=dict)
    played: dict[int, Deed] = field(default_factory=dict)
    throws: list[list[Roll]] = field(default_factory=list)
    # These are of the war that settled it, and not of any that passed on.
    rank: int | None = None
    starters: tuple[int, ...] = ()
    added_by: dict[int, Deed] = field(default_factory=dict)
    crowning: Crowning | None = None
    survivors: tuple[int, ...] = ()


def rounds_of(log: Iterable[tuple[int, int, Event]]) -> list[Round]:
    """Group events into rounds. Each event comes with the numbers of its move and its trick."""
    rounds: list[Round] = []
    fighters: tuple[int, ...] = ()
    is_new_throw = True
    for move, trick, event in log:
        if not rounds or rounds[-1].number != trick:
            rounds.append(Round(trick, move))
        now = rounds[-1]
        now.last_move = move
        match event:
            case Event(EventKind.PLAYED, int(seat), card=Card() as card):
                now.cards[seat] = card
                now.played[seat] = Deed(seat, move)
            case Event(EventKind.WAR_BEGAN):
                now.rank = event.rank
                now.starters = fighters = event.seats
                now.added_by = {}
            case Event(EventKind.FINAL_WAR_BEGAN | EventKind.NEW_THROW):
                fighters = event.seats
            case Event(EventKind.ROLLED, int(seat)):
                if is_new_throw:
                    now.throws.append([])
                now.throws[-1].append(Roll(Deed(seat, move), event.faces))
            case Event(EventKind.ADDED, int(seat)):
                now.added_by[event.seats[0]] = Deed(seat, move)
            case Event(EventKind.CROWNED, int(seat)):
                now.crowning = Crowning(Deed(seat, move), event.seats[0], fighters)
            case Event(EventKind.LAST_STANDING):
                now.survivors = event.seats
        is_new_throw = event.kind is not EventKind.ROLLED
    return rounds
