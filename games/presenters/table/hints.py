"""The one hint or offer that the table makes at a time."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils import timezone

from games.models import Asking, Game, Pace
from games.presenters.viewer import TELLING, Viewer
from games.presenters.visit import Visit
from games.rules.moves import Action
from games.selectors.reach import waited_for_in_vain
from games.selectors.state import asking_of, plan_of

from .move_panel import MovePanel


class HintKind(StrEnum):
    """The kinds of hint. Each is drawn by the template of its name in `table/hints/`."""

    HAND_OVER = auto()
    BANNER = auto()
    FINAL_GUESSES = auto()
    NEXT_GAME = auto()
    TELL_ME = TELLING
    UNREACHABLE = auto()
    REPLACED_SETTINGS = auto()
    NUDGE = auto()
    CARRY_ON = auto()
    CALLED_LESS = auto()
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
    if viewer.is_yet_to_be_asked:  # the lobby has that question itself, and one is enough
        return _first_wanted(hints, viewer)
    if viewer.may_leave_the_app:
        hints.append(Hint(HintKind.CARRY_ON))
    if _wants_warning(viewer):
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


def _is_time_for_the_offer(visit: Visit, viewer: Viewer) -> bool:
    """Whether to offer fewer calls: after the first trick, to somebody who has never chosen."""
    is_after_first_trick = visit.game.is_over_days and len(visit.view.tricks) == 1
    is_asked_everything = asking_of(visit.own_seat) == Asking.EVERYTHING
    return is_after_first_trick and is_asked_everything and not viewer.has_chosen_asking


def _late_and_out_of_reach(visit: Visit) -> str:
    """The key of a prompt that has long waited for somebody whom no notice reaches, if any."""
    long_ago = timezone.now() - visit.game.long_wait
    if not any(asked.since <= long_ago for asked in visit.public.asked.values()):
        return ""
    late = waited_for_in_vain(visit.game, long_ago)
    return late[0].prompt.key if late else ""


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
    if plan_of(visit.own_seat).was_replaced:
        yield Hint(HintKind.REPLACED_SETTINGS, game.code)
    if _is_time_for_the_offer(visit, viewer):
        yield Hint(HintKind.CALLED_LESS)
    if not action and (late := _late_and_out_of_reach(visit)):
        yield Hint(HintKind.NUDGE, late)
    if not action and viewer.waiting_games:
        yield Hint(HintKind.NEXT_GAME, until_my_next_card)
    if is_among_friends and viewer.may_leave_the_app:
        yield Hint(HintKind.CARRY_ON)
    if is_among_friends and _is_time_to_ask(visit, action) and viewer.is_yet_to_be_asked:
        yield Hint(HintKind.TELL_ME)
    if is_among_friends and _wants_warning(viewer) and (is_at_leisure or _has_a_fault(viewer)):
        yield Hint(HintKind.UNREACHABLE, game.code)
    # The first tricks have enough to read.
    if is_among_friends and viewer.is_guest and len(view.tricks) >= 2 and not action:
        yield Hint(HintKind.GUEST)
