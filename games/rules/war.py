"""A war of twos to queens (§1 to §8), and the final war, which follows the same steps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from .events import Event, EventKind, Telling
from .moves import Action, Faces
from .table import Table


@dataclass(frozen=True, slots=True)
class War:
    """A war in progress: who is in it, and who must do what next."""

    rank: int | None  # None in the final war
    seats: tuple[int, ...]  # in the war now, in play order
    action: Action
    actors: tuple[int, ...]  # yet to act: rollers all at once, the others in this order
    throw: tuple[tuple[int, int], ...] = ()  # (seat, the face that stands)

    def showing(self, face: int) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if (seat, face) in self.throw)

    def without(self, *gone: int) -> "War":
        return replace(self, seats=tuple(seat for seat in self.seats if seat not in gone))


class Arena(NamedTuple):
    """Where a war is fought. `sides` has every seat that may be in it, in play order.

    In a trick each seat is its own side. In the final war the side is the seat's team.
    """

    table: Table
    sides: Mapping[int, int | str]

    def one_side_left(self, seats: tuple[int, ...]) -> bool:
        return len({self.sides[seat] for seat in seats}) == 1

    def ends_at_once(self, war: War) -> bool:
        return self.table.war_ends == "at_once" and self.one_side_left(war.seats)

    def outside(self, war: War) -> tuple[int, ...]:
        return tuple(seat for seat in self.sides if seat not in war.seats)


class Won(NamedTuple):
    seat: int


class PassedOn(NamedTuple):
    """The war ended with nobody in it, so the next one is fought."""


Outcome = War | Won | PassedOn


def new_throw(rank: int | None, seats: tuple[int, ...]) -> War:
    return War(rank, seats, Action.ROLL, actors=seats)


def sixes_are_rolled_again(faces: Faces) -> bool:
    """§6: a whole roll is any number of sixes, and then the one other number that stands."""
    return bool(faces) and set(faces[:-1]) <= {6} and 1 <= faces[-1] <= 5


def settle_throw(war: War, arena: Arena) -> Telling[Outcome]:
    """§7: when all have rolled, the first step that fits applies."""
    fours = war.showing(4)
    ones = war.showing(1)
    all_equal = len({face for _, face in war.throw}) == 1
    if 2 * len(fours) > len(war.seats) and not (all_equal and arena.table.all_fours == "pass"):
        return (yield from fours_stay(war, arena))
    if all_equal:
        return (yield from equal_dice_pass_on(war))
    if len(ones) > 1:
        return (yield from ones_stay(war, arena))
    if ones:
        return (yield from lone_one_crowns(war))
    return (yield from twos_remove(war, arena, war.showing(2)))


def fours_stay(war: War, arena: Arena) -> Telling[Outcome]:
    """§4, step a: a majority of fours puts everyone else out."""
    yield Event(EventKind.FOURS_STAYED, seats=war.showing(4))
    return (yield from end_throw(replace(war, seats=war.showing(4)), arena))


def equal_dice_pass_on(war: War) -> Telling[Outcome]:
    """§8, step b: the same number on every die puts everyone out."""
    yield Event(EventKind.ALL_EQUAL, seats=war.seats, faces=(war.throw[0][1],))
    return PassedOn()


def ones_stay(war: War, arena: Arena) -> Telling[Outcome]:
    """§1, step c: two or more ones put everyone else out."""
    yield Event(EventKind.ONES_STAYED, seats=war.showing(1))
    return (yield from end_throw(replace(war, seats=war.showing(1)), arena))


def lone_one_crowns(war: War) -> Telling[Outcome]:
    """§1, step d: a single one chooses the winner."""
    yield Event(EventKind.LONE_ONE, seat=war.showing(1)[0])
    return replace(war, action=Action.CROWN, actors=war.showing(1))


def twos_remove(war: War, arena: Arena, twos: tuple[int, ...]) -> Telling[Outcome]:
    """§2, step e: each two that is still in the war, and not alone there, removes a seat."""
    twos = tuple(seat for seat in twos if seat in war.seats)
    if twos and len(war.seats) > 1:
        return replace(war, action=Action.REMOVE, actors=twos)
    return (yield from threes_leave(war, arena))


def threes_leave(war: War, arena: Arena) -> Telling[Outcome]:
    """§3, step f: all threes leave together."""
    if threes := war.showing(3):
        yield Event(EventKind.THREES_LEFT, seats=threes)
        war = war.without(*threes)
        if arena.ends_at_once(war):
            return (yield from end_throw(war, arena))
    # The fives are listed once, here, so that one who is added back does not act on its old roll.
    return (yield from fives_add(war, arena, war.showing(5)))


def fives_add(war: War, arena: Arena, fives: tuple[int, ...]) -> Telling[Outcome]:
    """§5, step g: each five adds a seat from outside the war, while there is one."""
    if fives and arena.outside(war):
        return replace(war, action=Action.ADD, actors=fives)
    if fives:
        yield Event(EventKind.NOBODY_TO_ADD, seats=fives)
    return (yield from end_throw(war, arena))


def end_throw(war: War, arena: Arena) -> Telling[Outcome]:
    """Step h: one side left wins, several throw again, and an empty war passes on."""
    if not war.seats:
        yield Event(EventKind.EMPTIED)
        return PassedOn()
    if arena.one_side_left(war.seats):
        yield Event(EventKind.LAST_STANDING, seats=war.seats)
        return Won(war.seats[0])
    yield Event(EventKind.NEW_THROW, seats=war.seats)
    return new_throw(war.rank, war.seats)


def crown(war: War, target: int) -> Telling[Outcome]:
    yield Event(EventKind.CROWNED, seat=war.actors[0], seats=(target,))
    return Won(target)


def remove(war: War, arena: Arena, target: int) -> Telling[Outcome]:
    yield Event(EventKind.REMOVED, seat=war.actors[0], seats=(target,))
    war = war.without(target)
    if arena.ends_at_once(war):
        return (yield from end_throw(war, arena))
    return (yield from twos_remove(war, arena, war.actors[1:]))


def add(war: War, arena: Arena, target: int) -> Telling[Outcome]:
    yield Event(EventKind.ADDED, seat=war.actors[0], seats=(target,))
    seats = tuple(seat for seat in arena.sides if seat in war.seats or seat == target)
    return (yield from fives_add(replace(war, seats=seats), arena, war.actors[1:]))
