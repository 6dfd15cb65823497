"""Ending a game that will not be played out."""

from accounts.delivery.kinds import NoticeKind
from games.models import AnnouncementKind, Game
from games.notices import queue

from .announcements import announce
from .changes import changing
from .checks import Actor, require_host, require_open


def cancel(game: Game, by: Actor) -> None:
    with changing(game) as game:
        require_host(game, by)
        require_open(game)
        mark_cancelled(game, by)


def mark_cancelled(game: Game, by: Actor | None = None) -> None:
    """End a locked game, and tell everyone but whoever did it."""
    game.end(Game.Status.CANCELLED)
    game.prompts.all().delete()
    announce(game, AnnouncementKind.CANCELLED, by=by)
    others = [seat for seat in game.seats.all() if seat.user != by]
    queue.tell(game, others, NoticeKind.CANCELLED)
