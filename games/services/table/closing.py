"""The countdown that closes a table where nothing happens. Every function takes a locked game."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic
from games.models import AnnouncementKind, Game, Seat
from games.notices import queue
from games.services.announcements import announce

IDLE_LOBBY = timedelta(days=7)
IDLE_GAME = timedelta(days=30)
CLOSING_TIME = timedelta(days=3)


def restart_idle_timer(game: Game) -> None:
    """Count the idle days from now, and call off any countdown.

    A game that waits for its people keeps its countdown until one of them comes back.
    """
    if game.is_open and not game.is_waiting:
        now = timezone.now()
        # A lobby that waits for its set time is not idle.
        idle_from = max(game.starts_at or now, now)
        game.idle_at = idle_from + (IDLE_LOBBY if game.in_lobby else IDLE_GAME)
        game.closes_at = None


def warn_unless_somebody_returns(game: Game, seats: Sequence[Seat]) -> None:
    """Start the countdown and tell the seats, unless somebody's day of return is still to come."""
    game.idle_at = None
    if any(seat.away_until for seat in seats):
        game.closes_at = None  # their return restarts the idle timer
    elif not game.closes_at:
        game.closes_at = timezone.now() + CLOSING_TIME
        announce(game, AnnouncementKind.CLOSING)
        tell(game, seats)


def tell(game: Game, seats: Sequence[Seat]) -> None:
    queue.tell(game, seats, NoticeKind.CLOSING, Topic.REMINDER)
