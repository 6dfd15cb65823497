"""The one hint or offer that the table makes at a time."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from games.models import Game, Pace
from games.presenters.viewer import TELLING, Viewer
from games.presenters.visit import Visit
from games.rules.moves import Action

from .move_panel import MovePanel


class HintKind(StrEnum):
    """The kinds of hint. Each is drawn by the template of its name in `table/hints/`."""

    HAND_OVER = auto()
    BANNER = auto()
    FINAL_GUESSES = auto()
    NEXT_GAME = auto()
    TELL_ME = TELLING
    UNREACHABLE = auto()
    AUTOMATIC_ROLLS = auto()
    STANDING_ORDERS = auto()
    PLANNING = auto()
    REORDERING = auto()
    GUEST = auto()


class Hint(NamedTuple):
    """A hint to show. Once dismissed, it comes back only with a different `occasion`."""

    kind: HintKind
    occasion: str = ""

    @property
    def is_pressing(self) -> bool:
        """Whether it can't wait for the recap to be read."""
        return self.kind is HintKind.FINAL_GUESSES

    @property
    def template(self) -> str:
        return f"table/hints/{self.kind}.html"


def hint_for(visit: Visit, panel: MovePanel, viewer: Viewer) -> Hint | None:
    """The most pressing hint that the reader has not dismissed."""
    if not (visit.seat and visit.game.is_running):
        return None
    return _first_wanted(_hints(visit, panel, viewer), viewer)


def lobby_hint(visit: Visit, viewer: Viewer) -> Hint | None:
    if not (visit.seat and visit.game.in_lobby):
        return None
    hints = _request(visit) + _banner(viewer)
    # The lobby has the question itself, above its seats.
    if _wants_warning(viewer) and not viewer.is_yet_to_be_asked:
        hints.append(Hint(HintKind.UNREACHABLE, visit.game.code))
    if viewer.is_guest:
        hints.append(Hint(HintKind.GUEST))
    return _first_wanted(hints, viewer)


def _first_wanted(hints: Iterable[Hint], viewer: Viewer) -> Hint | None:
    return next((hint for hint in hints if viewer.dismissed.get(hint.kind) != hint.occasion), None)


def _request(visit: Visit) -> list[Hint]:
    """Somebody's request for their place back, if it waits for the reader's answer."""
    request = visit.public.requests.get(visit.own_seat.user_id)
    return [Hint(HintKind.HAND_OVER, str(request))] if request else []


def _banner(viewer: Viewer) -> list[Hint]:
    """An admin's words to all players, which come back whenever they are changed."""
    banner = viewer.banner
    return [Hint(HintKind.BANNER, str(banner.changed_at.timestamp()))] if banner else []


def _has_a_fault(viewer: Viewer) -> bool:
    """Whether the viewer has a broken or unconfirmed destination, which they may rely on."""
    return bool(viewer.reach and (viewer.reach.broken or viewer.reach.unconfirmed))


def _wants_warning(viewer: Viewer) -> bool:
    """Whether notices don't get to them, and that is not what they asked for."""
    return viewer.is_hard_to_reach and (TELLING not in viewer.dismissed or _has_a_fault(viewer))


def _is_time_to_ask(visit: Visit, action: Action | None) -> bool:
    """Whether to ask how the player wants to be told of turns, as they have just sat down.

    In a live game the question waits until they have played their first card.
    """
    game = visit.game
    if game.pace == Pace.LIVE:
        return not action and len(visit.view.hand) == game.table.tricks - 1
    return game.move_count - visit.own_seat.since_move < game.size


def _hints(visit: Visit, panel: MovePanel, viewer: Viewer) -> Iterator[Hint]:
    game = visit.game
    view = visit.view
    action = view.decision.action if view.decision and panel.prompt_key else None
    until_my_next_card = f"{game.code}-{len(view.hand)}"
    is_among_friends = game.kind != Game.Kind.PRACTICE
    # On my turn, or in a live game, the line about my team matters more than an offer of notices.
    is_at_leisure = not action and game.pace != Pace.LIVE
    yield from _request(visit)
    if panel.last_call:
        yield Hint(HintKind.FINAL_GUESSES, f"{game.code}-{panel.last_call}")
    yield from _banner(viewer)
    if not action and viewer.waiting_games:
        yield Hint(HintKind.NEXT_GAME, until_my_next_card)
    if is_among_friends and _is_time_to_ask(visit, action) and viewer.is_yet_to_be_asked:
        yield Hint(HintKind.TELL_ME)
    if is_among_friends and _wants_warning(viewer) and (is_at_leisure or _has_a_fault(viewer)):
        yield Hint(HintKind.UNREACHABLE, game.code)
    if action is Action.ROLL:
        yield Hint(HintKind.AUTOMATIC_ROLLS)
    if action in (Action.REMOVE, Action.ADD, Action.CROWN) and not panel.has_orders:
        yield Hint(HintKind.STANDING_ORDERS)
    if panel.planning and len(panel.planning.planned) > 1:
        yield Hint(HintKind.REORDERING)
    if panel.planning and panel.planning.next:
        yield Hint(HintKind.PLANNING, panel.planning.next.guard)
    if is_among_friends and viewer.is_guest and not action:
        yield Hint(HintKind.GUEST)
