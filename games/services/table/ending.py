"""Ending a game, whether it was played out or not."""

from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from games.models import AnnouncementKind, Game, Link
from games.models.link import SCREEN_LASTS
from games.notices import queue
from games.selectors import links
from games.services.announcements import announce
from games.services.changes import changing
from games.services.checks import Actor, require_host, require_open


def cancel(game: Game, by: Actor) -> None:
    with changing(game) as game:
        require_host(game, by)
        require_open(game)
        mark_cancelled(game, by)


def mark_cancelled(game: Game, by: Actor | None = None) -> None:
    """End a locked game, and tell everyone but whoever did it."""
    mark_ended(game, Game.Status.CANCELLED)
    game.prompts.all().delete()
    announce(game, AnnouncementKind.CANCELLED, by=by)
    others = [seat for seat in game.seats.all() if seat.user != by]
    queue.tell(game, others, NoticeKind.CANCELLED)


def mark_ended(game: Game, status: Game.Status) -> None:
    """Leave a locked game with no phase, nothing to fall due, and no seat to hand over."""
    game.status = status
    game.ended_at = game.ended_at or timezone.now()
    game.phase = ""
    game.starts_at = game.roll_call_until = game.idle_at = game.closes_at = None
    links.of(game, Link.Purpose.SEAT).withdraw()
    screen = links.sharing_keys_with(links.of(game, Link.Purpose.SCREEN))
    screen.update(ends_at=game.ended_at + SCREEN_LASTS)
