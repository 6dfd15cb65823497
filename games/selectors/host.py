"""Whether a table's host is still around."""

from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.models import AnnouncementKind, Game, Move

SILENCE = timedelta(days=7)

_HOSTING = (
    AnnouncementKind.PAUSED,
    AnnouncementKind.RESUMED,
    AnnouncementKind.EXTENDED,
    AnnouncementKind.NEW_HOST,
)


def host_is_silent(game: Game) -> bool:
    """Whether an open game's host has shown no sign of life for a week.

    Where no clock runs, a host who has gone misses no turns, so only silence shows it.
    """
    seat = game.seats.filter(user=game.host_id).values("number")[:1]
    signs = [
        _latest(game.moves.filter(seat=seat, by=Move.By.PLAYER), "made_at"),
        _latest(game.messages.filter(author=game.host_id), "said_at"),
        _latest(game.announcements.filter(kind__in=_HOSTING), "made_at"),
        game.started_at or game.created_at,
    ]
    return game.is_open and timezone.now() - max(filter(None, signs)) > SILENCE


def _latest(rows: QuerySet, field: str) -> datetime | None:
    return rows.aggregate(latest=Max(field))["latest"]
