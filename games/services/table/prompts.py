"""What people do about a waiting turn: nudge, remind, pause, extend, or call the stand-in."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, Refused, TooOften
from accounts.common.limits import Limit
from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic, User
from games.models import AnnouncementKind, Game, Prompt, Seat
from games.notices import queue
from games.selectors.my_games import prompts_for_people
from games.selectors.reach import awaited_people, hearing_at, waited_for_in_vain
from games.selectors.state import clock_key
from games.services.announcements import announce
from games.services.changes import changing, changing_privately
from games.services.checks import ADMIN, Actor, require_host, require_running, require_seat

from . import clock, closing, phases
from .move_batch import MoveBatch

# Nudges are counted for whoever gets them, so that many friends or tables can't flood a person.
NUDGES = Limit("nudges", 1, timedelta(hours=4))
NUDGES_IN_ALL = Limit("nudges in all", 6, timedelta(days=1))


def nudge(game: Game, user: User) -> list[Seat]:
    """Remind the other players whom the table is waiting for. Return the seats that were nudged."""
    with changing_privately(game) as game:
        require_running(game)
        mine = require_seat(game, user)
        others = [prompt.seat for prompt in _for_people(game) if prompt.seat != mine]
        if not others:
            raise Refused(_("There is nobody to nudge."))
        nudged = _within_nudge_limits(_within_reach(game, others))
        if not nudged:
            raise TooOften(_("They have been nudged already. Give them a few hours."))
        queue.ask_again(game, nudged, NoticeKind.NUDGE)
    return nudged


def ask_others_to_nudge(game: Game, prompt: Prompt, now: datetime) -> None:
    """In a locked game over days, tell the others that a turn runs out on somebody unreached."""
    if game.is_over_days and prompt.seat in waited_for_in_vain(game, now):
        others = game.seats.filter(presence=Seat.Presence.PRESENT).exclude(pk=prompt.seat_id)
        queue.tell(game, others, NoticeKind.OUT_OF_REACH, Topic.REMINDER)


def send_reminder(game: Game) -> list[Seat]:
    """Send an admin's reminder to whoever is awaited. Return the seats that it will reach."""
    with changing(game) as game:
        require_running(game)
        reminded = _within_reach(game, _awaited(game))
        if game.is_waiting:
            closing.tell(game, reminded)
        else:
            queue.ask_again(game, reminded, NoticeKind.REMINDER)
        announce(game, AnnouncementKind.REMINDED, by=ADMIN)
    return reminded


def send_for_stand_in(game: Game) -> None:
    """Have the stand-in answer every waiting prompt now, at an admin's request."""
    with changing(game) as game:
        require_running(game)
        if not game.is_playing:
            raise Refused(_("No stand-in moves while the clocks are stopped."))
        game.prompts.filter(seat__in=_awaited(game)).update(hurried=True)
        announce(game, AnnouncementKind.HURRIED, by=ADMIN)
        MoveBatch(game).save()


def set_paused(game: Game, by: Actor, *, paused: bool) -> None:
    """Stop or start the clocks. In a pause people and bots can still move, but no stand-in does."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        require_host(game, by)
        if game.is_paused == paused:
            raise AlreadySo
        batch = MoveBatch(game)
        if paused and not any(seat.user_id for seat in batch.seats):
            raise Refused(_("The table is not waiting for a person."))
        phases.enter(game, batch.seats, phases.phase_for(batch.seats, paused=paused))
        announce(game, AnnouncementKind.PAUSED if paused else AnnouncementKind.RESUMED, by=by)
        batch.save()


def extend(game: Game, by: Actor, readings: Collection[str] | None = None) -> None:
    """Add one turn's length to the clocks, or only to those whose `clock_key` is in `readings`."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        require_host(game, by)
        if not game.turn_length:
            raise Refused(_("This table has no time limit."))
        prompts = _for_people(game)
        if readings is not None:
            prompts = [prompt for prompt in prompts if clock_key(prompt) in readings]
        if not prompts:
            raise Refused(_("The clock has changed since you saw it."))
        for prompt in prompts:
            clock.extend(game, prompt, game.turn_length)
            prompt.save()
            clock.tell_deadline(game, prompt)
        announce(game, AnnouncementKind.EXTENDED, by=by)


def _for_people(game: Game) -> list[Prompt]:
    return list(prompts_for_people().filter(game=game).select_related("seat__user"))


def _awaited(game: Game) -> list[Seat]:
    if not (seats := list(awaited_people(game).select_related("prompt"))):
        raise Refused(_("The table is not waiting for a person."))
    return seats


def _within_reach(game: Game, seats: list[Seat]) -> list[Seat]:
    """Return the seats that a reminder would reach, or refuse if there are none."""
    hearing = hearing_at(game, seats, Topic.REMINDER)
    if not (reached := [seat for seat in seats if hearing[seat].gets_through]):
        raise Refused(_("We have no way to reach them, so tell them yourself."))
    return reached


def _within_nudge_limits(seats: list[Seat]) -> list[Seat]:
    """Return the seats that are still within their nudge limits, and count a nudge for each."""
    # Two tables can share people, so their limits are locked in one order.
    by_person = sorted(seats, key=lambda seat: seat.user_id or 0)
    allowed = set(filter(_count_a_nudge, by_person))
    return [seat for seat in seats if seat in allowed]


@transaction.atomic
def _count_a_nudge(seat: Seat) -> bool:
    """Count it against both limits, or against neither."""
    is_allowed = NUDGES.allows(seat.pk) and NUDGES_IN_ALL.allows(seat.user_id)
    transaction.set_rollback(not is_allowed)
    return is_allowed
