"""The latest throw of a war and what came of it, or else how the last trick was won."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.rules.events import Event, EventKind
from games.rules.moves import Faces
from games.selectors.log import Happening

_STARTS_THROW = (
    EventKind.WAR_BEGAN,
    EventKind.FINAL_WAR_BEGAN,
    EventKind.NEW_THROW,
    EventKind.KINGS_TIED,
)


class Fighter(NamedTuple):
    name: str
    faces: Faces
    fate: str  # "out", "joined", "crowned" or nothing


class Scene(NamedTuple):
    key: int
    title: str
    past: bool
    fighters: tuple[Fighter, ...]
    steps: tuple[tuple[str, int], ...]


def scene_of(
    happened: Iterable[Happening], names: Sequence[str], current_trick: int
) -> Scene | None:
    index, trick, war, throw, after = _latest_throw(happened)
    if not (throw or after):
        return None
    past = trick < current_trick
    parts = [_("Last trick")] * past + ([words.war_name(war.rank)] if war else [])
    parts += [_("latest throw")] * bool(throw and not past)
    fates = dict.fromkeys(throw, "")
    steps = []
    for event, following in zip_longest(after, after[1:]):
        # Once the crown is given, the dice show who gave it, and room is scarce.
        implied = following and event.kind in (EventKind.LONE_ONE, EventKind.HIGHEST_KING)
        steps.append(("" if implied else words.sentence(event, names), words.section(event)))
        fates.update(_fates(event, fates))
    fighters = (Fighter(names[seat], throw.get(seat, ()), fate) for seat, fate in fates.items())
    return Scene(index, " · ".join(parts), past, tuple(fighters), tuple(steps))


def _latest_throw(
    happened: Iterable[Happening],
) -> tuple[int, int, Event | None, dict[int, Faces], list[Event]]:
    """Its move, trick, war and dice, and the events since. A throw counts once all have rolled."""
    shown_index = 0
    shown_trick = -1
    shown_war = None
    war = None
    shown: dict[int, Faces] = {}
    rolling: dict[int, Faces] = {}
    after: list[Event] = []
    for index, trick, event, _by in happened:
        if event.kind is EventKind.PLAYED:
            war = None
            continue
        if event.kind is EventKind.ROLLED and event.seat is not None:
            rolling[event.seat] = event.faces
            if all(rolling.values()):
                shown_index = index
                shown_trick = trick
                shown_war = war
                shown = rolling
                after = []
            continue
        if event.kind in (EventKind.WAR_BEGAN, EventKind.FINAL_WAR_BEGAN):
            war = event
        if trick != shown_trick:
            shown_index = index
            shown_trick = trick
            shown_war = war
            shown = {}
            after = []
        if event.kind in _STARTS_THROW:
            rolling = dict.fromkeys(event.seats, ())
        after.append(event)
    return shown_index, shown_trick, shown_war, shown, after


def _fates(event: Event, fighters: Iterable[int]) -> list[tuple[int, str]]:
    match event.kind:
        case EventKind.FOURS_STAYED | EventKind.ONES_STAYED:
            return [(seat, "out") for seat in fighters if seat not in event.seats]
        case EventKind.REMOVED | EventKind.THREES_LEFT | EventKind.ALL_EQUAL:
            return [(seat, "out") for seat in event.seats]
        case EventKind.ADDED:
            return [(event.seats[0], "joined")]
        case EventKind.CROWNED | EventKind.LAST_STANDING:
            return [(seat, "crowned") for seat in event.seats]
    return []
