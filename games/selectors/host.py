from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from games.models import Announcement, Game, Move

SILENCE = timedelta(days=7)

_HOSTING = (
    Announcement.Kind.PAUSED,
    Announcement.Kind.RESUMED,
    Announcement.Kind.EXTENDED,
    Announcement.Kind.NEW_HOST,
)


def host_is_silent(game: Game) -> bool:
    """Where no clock runs, a host who has gone misses no turns, so only silence shows it."""
    seat = game.seats.filter(user=game.host_id).values("number")[:1]
    signs = [
        game.moves.filter(seat=seat, by=Move.By.PLAYER).aggregate(at=Max("made_at")),
        game.messages.filter(author=game.host_id).aggregate(at=Max("said_at")),
        game.announcements.filter(kind__in=_HOSTING).aggregate(at=Max("made_at")),
        {"at": game.started_at or game.created_at},
    ]
    return game.is_open and timezone.now() - max(s["at"] for s in signs if s["at"]) > SILENCE
