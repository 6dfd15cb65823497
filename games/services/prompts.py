"""Hurrying whoever is awaited, or giving them time."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.errors import Refused, TooOften
from accounts.limits import Limit
from accounts.models import User
from games.models import Announcement, Game, Prompt, Seat
from games.notices import queue
from games.selectors.mine import awaiting, awaiting_games
from games.selectors.state import seats_of

from . import clock
from .base import ADMIN, Actor, announce, lock, lock_running, publish, require_host, seat_of, stir
from .turns import Turns

# By the person nudged, so that neither many friends nor many tables add up to a flood.
NUDGES = Limit("nudges", 1, timedelta(hours=4))
NUDGES_IN_ALL = Limit("nudges in all", 6, timedelta(days=1))
# Once a turn, or moving the quiet hours along would stop a clock for ever.
RETIMINGS = Limit("retimings", 1, timedelta(days=30))

Kind = Announcement.Kind


@transaction.atomic
def nudge(game: Game, user: User) -> list[Seat]:
    game = lock_running(game)
    mine = seat_of(user, seats_of(game))
    if not (others := [prompt.seat for prompt in _for_people(game) if prompt.seat != mine]):
        raise Refused(_("There is nobody to nudge."))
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
def extend(game: Game, by: Actor, prompt_keys: Collection[str] | None = None) -> None:
    """Add one turn's length. With keys, only for the decisions that the host was looking at."""
    game = lock_running(game)
    require_host(game, by)
    if not game.turn_length:
        raise Refused(_("This table has no time limit."))
    prompts = [p for p in _for_people(game) if prompt_keys is None or p.key in prompt_keys]
    if not prompts:
        raise Refused(_("That turn is over already."))
    for prompt in prompts:
        clock.extend(game, prompt, game.turn_length)
        prompt.save()
    announce(game, Kind.EXTENDED, by=by)
    stir(game)
    publish(game)


def tell_again(user: User, **signal: Any) -> None:
    """A newly confirmed address hears of the turns that were already waiting."""
    for prompt in awaiting(user).select_related("game", "seat"):
        queue.ask(prompt.game, [prompt.seat])


def follow_quiet_hours(user: User, **signal: Any) -> None:
    """Called with the new hours on `user`, while the database still has the old ones."""
    for game_pk in sorted(awaiting_games(user.pk)):
        game = lock(game_pk)
        prompt = game.prompts.filter(seat__user=user, deadline__isnull=False).first()
        if prompt and RETIMINGS.allows(prompt.key):
            clock.stop(game, prompt)
            prompt.seat.user = user
            clock.resume(game, prompt)
            prompt.save()
            publish(game)


def _for_people(game: Game) -> list[Prompt]:
    return list(game.prompts.filter(unattended=False).select_related("seat__user"))
