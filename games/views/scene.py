"""The latest throw of a war and what came of it, or else how the last trick was won."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from django.utils.translation import gettext as _

from games import words
from games.rules.events import Event, Kind
from games.rules.moves import Faces
from games.selectors.log import Happening

_STARTS_THROW = (Kind.WAR_BEGAN, Kind.FINAL_WAR_BEGAN, Kind.NEW_THROW, Kind.KINGS_TIED)


@dataclass
class Fighter:
    name: str
    faces: Faces = ()
    fate: str = ""  # "out", "joined" or "crowned"


@dataclass
class Scene:
    key: int
    trick: int
    title: str
    fighters: dict[int, Fighter] = field(default_factory=dict)
    steps: list[tuple[str, int]] = field(default_factory=list)


def scene_of(happened: Iterable[Happening], names: Sequence[str]) -> Scene | None:
    index, trick, war, throw, after = _latest_throw(happened)
    if not (throw or after):
        return None
    title = _("Trick %(n)d") % {"n": trick + 1}
    if war:
        title = f"{title} · {words.war_name(war.rank)}" if war.rank else words.war_name(None)
    scene = Scene(index, trick, title)
    scene.fighters = {seat: Fighter(names[seat], faces) for seat, faces in throw.items()}
    for event, following in zip_longest(after, after[1:]):
        if event.kind in (Kind.LONE_ONE, Kind.HIGHEST_KING) and following:
            # Once the crown is given, the dice show who gave it, and room is scarce.
            scene.steps.append(("", words.section(event)))
            continue
        scene.steps.append((words.sentence(event, names), words.section(event)))
        for seat, fate in _fates(event, scene.fighters):
            scene.fighters.setdefault(seat, Fighter(names[seat])).fate = fate
    return scene


def _latest_throw(
    happened: Iterable[Happening],
) -> tuple[int, int, Event | None, dict[int, Faces], list[Event]]:
    """Its move, trick, war and dice, and the events since. A throw counts once all have rolled."""
    shown_index, shown_trick, shown_war, war = 0, -1, None, None
    shown: dict[int, Faces] = {}
    rolling: dict[int, Faces] = {}
    after: list[Event] = []
    for index, trick, event, _by in happened:
        if event.kind is Kind.PLAYED:
            war = None
            continue
        if event.kind is Kind.ROLLED and event.seat is not None:
            rolling[event.seat] = event.faces
            if all(rolling.values()):
                shown_index, shown_trick, shown_war, shown, after = index, trick, war, rolling, []
            continue
        if event.kind in (Kind.WAR_BEGAN, Kind.FINAL_WAR_BEGAN):
            war = event
        if trick != shown_trick:
            shown_index, shown_trick, shown_war, shown, after = index, trick, war, {}, []
        if event.kind in _STARTS_THROW:
            rolling = dict.fromkeys(event.seats, ())
        after.append(event)
    return shown_index, shown_trick, shown_war, shown, after


def _fates(event: Event, fighters: Iterable[int]) -> list[tuple[int, str]]:
    match event.kind:
        case Kind.FOURS_STAYED | Kind.ONES_STAYED:
            return [(seat, "out") for seat in fighters if seat not in event.seats]
        case Kind.REMOVED | Kind.THREES_LEFT | Kind.ALL_EQUAL:
            return [(seat, "out") for seat in event.seats]
        case Kind.ADDED:
            return [(event.seats[0], "joined")]
        case Kind.CROWNED | Kind.LAST_STANDING:
            return [(seat, "crowned") for seat in event.seats]
    return []
