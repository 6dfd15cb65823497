"""Ending a game that will not be played out."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.models import User
from games.models import Announcement, Game
from games.notices import queue

from . import presence
from .base import Actor, announce, lock, publish, require_host, seat_of, stir


@transaction.atomic
def cancel(game: Game, by: Actor) -> None:
    game = lock(game)
    require_host(game, by)
    if not game.is_open:
        raise Refused(_("The game is over."))
    close(game, by)


def close(game: Game, by: Actor | None = None) -> None:
    game.status = Game.Status.CANCELLED
    game.ended_at = timezone.now()
    game.idle_at = None
    game.closing = False
    game.prompts.all().delete()
    announce(game, Announcement.Kind.CANCELLED, by=by)
    queue.tell(game, [seat for seat in game.seats.all() if seat.user != by], "cancelled")
    publish(game)


@transaction.atomic
def keep_open(game: Game, user: User) -> None:
    game = lock(game)
    if game.is_running:
        presence.set_autopilot(game, user, on=False)
        return
    seat_of(user, list(game.seats.all()))
    stir(game)
    publish(game)
