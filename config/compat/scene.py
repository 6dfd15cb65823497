"""The latest throw of a war and what came of it, or else how the last trick was won."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.rules.events import Event, EventKind
from games.rules.moves import Faces
from games.selectors.log import LoggedEvent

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


class SceneStep(NamedTuple):
    text: str
    section: int


class Scene(NamedTuple):
    key: int
    title: str
    past: bool  # it belongs to the last trick
    fighters: tuple[Fighter, ...]
    steps: tuple[SceneStep, ...]


@dataclass
class _Throw:
    """A throw that everyone has rolled for, or with no dice a trick's end, and what followed."""

    move: int = 0
    trick: int = -1
    war: Event | None = None
    dice: dict[int, Faces] = field(default_factory=dict)
    events_since: list[Event] = field(default_factory=list)


def scene_of(
    happened: Iterable[LoggedEvent], names: Sequence[str], current_trick: int
) -> Scene | None:
    throw = _latest_throw(happened)
    events = throw.events_since
    if not (throw.dice or events):
        return None
    past = throw.trick < current_trick
    fates = dict.fromkeys(throw.dice, "")
    steps = []
    for event, following in zip_longest(events, events[1:]):
        # Once the crown is given, the dice show who gave it, and room is scarce.
        implied = following and event.kind in (EventKind.LONE_ONE, EventKind.HIGHEST_KING)
        text = "" if implied else words.sentence(event, names)
        steps.append(SceneStep(text, words.section(event)))
        fates.update(_fates(event, fates))
    fighters = (
        Fighter(names[seat], throw.dice.get(seat, ()), fate) for seat, fate in fates.items()
    )
    return Scene(throw.move, _title(throw, past), past, tuple(fighters), tuple(steps))


def _title(throw: _Throw, past: bool) -> str:
    parts = []
    if past:
        parts.append(_("Last trick"))
    if throw.war:
        parts.append(words.war_name(throw.war.rank))
    if throw.dice and not past:
        parts.append(_("latest throw"))
    return " · ".join(parts)


def _latest_throw(happened: Iterable[LoggedEvent]) -> _Throw:
    latest = _Throw()
    war = None
    rolling: dict[int, Faces] = {}
    for move, trick, event, _by in happened:
        if event.kind is EventKind.PLAYED:
            war = None
            continue
        if event.kind is EventKind.ROLLED and event.seat is not None:
            rolling[event.seat] = event.faces
            if all(rolling.values()):
                latest = _Throw(move, trick, war, rolling)
            continue
        if event.kind in (EventKind.WAR_BEGAN, EventKind.FINAL_WAR_BEGAN):
            war = event
        if trick != latest.trick:
            latest = _Throw(move, trick, war)
        if event.kind in _STARTS_THROW:
            rolling = dict.fromkeys(event.seats, ())
        latest.events_since.append(event)
    return latest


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
