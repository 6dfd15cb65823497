"""Ending a game that will not be played out, or keeping it from that."""

from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import AnnouncementKind, Game
from games.notices import queue

from . import presence
from .announcements import announce
from .changes import changing
from .checks import Actor, require_host, require_open, require_seat, seat_of
from .move_batch import MoveBatch


def cancel(game: Game, by: Actor) -> None:
    with changing(game) as game:
        require_host(game, by)
        require_open(game)
        mark_cancelled(game, by)


def mark_cancelled(game: Game, by: Actor | None = None) -> None:
    """End a locked game, and tell everyone but whoever did it."""
    game.status = Game.Status.CANCELLED
    game.ended_at = timezone.now()
    game.idle_at = None
    game.closing = False
    game.prompts.all().delete()
    announce(game, AnnouncementKind.CANCELLED, by=by)
    others = [seat for seat in game.seats.all() if seat.user != by]
    queue.tell(game, others, NoticeKind.CANCELLED)


def keep_open(game: Game, user: User) -> None:
    """Answer the warning that an idle table will close."""
    with changing(game, resets_idle=True) as game:
        require_seat(game, user)
        if game.is_running:
            batch = MoveBatch(game)
            presence.mark_present(batch, seat_of(user, batch.seats))
            batch.save()
        elif game.in_lobby:
            game.idle_at = None  # the change sets it anew
