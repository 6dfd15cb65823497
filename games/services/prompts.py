"""Hurrying whoever is awaited, or giving them time."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Refused, TooOften
from accounts.common.limits import Limit
from accounts.delivery import outbox
from accounts.models import User
from games.models import Announcement, Game, Prompt, Seat
from games.notices import queue
from games.selectors.state import seats_of

from . import clock
from .base import ADMIN, Actor, announce, lock_running, publish, require_host, seat_of, stir
from .turns import Turns

# By the person nudged, so that neither many friends nor many tables add up to a flood.
NUDGES = Limit("nudges", 1, timedelta(hours=4))
NUDGES_IN_ALL = Limit("nudges in all", 6, timedelta(days=1))

Kind = Announcement.Kind


@transaction.atomic
def nudge(game: Game, user: User) -> list[Seat]:
    game = lock_running(game)
    mine = seat_of(user, seats_of(game))
    if not (others := [prompt.seat for prompt in _for_people(game) if prompt.seat != mine]):
        raise Refused(_("There is nobody to nudge."))
    places = outbox.destinations_of([seat.user_id for seat in others if seat.user_id])
    reachable = {place.user_id for place in places}
    if not (others := [seat for seat in others if seat.user_id in reachable]):
        raise Refused(_("We have no way to reach them, so tell them yourself."))
    nudged = [s for s in others if NUDGES.allows(s.pk) and NUDGES_IN_ALL.allows(s.user_id)]
    if not nudged:
        raise TooOften(_("They have been nudged already. Give them a few hours."))
    queue.ask(game, nudged, "nudge", f":{game.version}")
    publish(game)
    return nudged


@transaction.atomic
def remind(game: Game) -> None:
    game = lock_running(game)
    queue.ask(game, [prompt.seat for prompt in _for_people(game)], "reminder", f":{game.version}")
    announce(game, Kind.REMINDED, by=ADMIN)
    publish(game)


@transaction.atomic
def send_for_stand_in(game: Game) -> None:
    game = lock_running(game)
    game.prompts.filter(unattended=False).update(hurried=True)
    announce(game, Kind.HURRIED, by=ADMIN)
    Turns(game).save(changed=True)


@transaction.atomic
def set_paused(game: Game, by: Actor, *, paused: bool) -> None:
    """A pause stops the clocks. Whoever wants to can still move."""
    game = lock_running(game)
    require_host(game, by)
    if game.paused == paused:
        return
    game.paused = paused
    for prompt in game.prompts.select_related("seat__user"):
        (clock.stop if paused else clock.resume)(game, prompt)
        prompt.save()
    announce(game, Kind.PAUSED if paused else Kind.RESUMED, by=by)
    stir(game)
    publish(game)


@transaction.atomic
def extend(game: Game, by: Actor, readings: Collection[str] | None = None) -> None:
    """Add one turn's length. With readings, only to the clocks as the host saw them."""
    game = lock_running(game)
    require_host(game, by)
    if not game.turn_length:
        raise Refused(_("This table has no time limit."))
    prompts = [p for p in _for_people(game) if readings is None or clock.reading(p) in readings]
    if not prompts:
        raise Refused(_("The clock has changed since you saw it."))
    for prompt in prompts:
        clock.extend(game, prompt, game.turn_length)
        prompt.save()
    announce(game, Kind.EXTENDED, by=by)
    stir(game)
    publish(game)


def _for_people(game: Game) -> list[Prompt]:
    return list(game.prompts.filter(unattended=False).select_related("seat__user"))
