"""How long the link to a shared screen lasts. A game has its key once the screen has shown it."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game

SCREEN_LASTS = timedelta(hours=12)  # after the last game that it showed


def shown_with(key: str, game: Game) -> QuerySet[Game]:
    """The games that this screen has shown, among the given one and the others of its group."""
    games = Game.objects.filter(screen_key=key)
    return games.filter(group=game.group_id) if game.group_id else games.filter(pk=game.pk)


def is_recent(game: Game) -> bool:
    """Whether a game is open, or has ended so lately that it keeps its screen's link alive."""
    return not game.ended_at or game.ended_at > timezone.now() - SCREEN_LASTS


def working_key(game: Game) -> str:
    """The key of a game's shared screen, or nothing if it has none or that has ended."""
    if not game.screen_key or is_recent(game):
        return game.screen_key
    recent = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - SCREEN_LASTS)
    return game.screen_key if shown_with(game.screen_key, game).filter(recent).exists() else ""


def may_follow(key: str, rematch: Game) -> bool:
    """Whether a screen may go on to this game: it must be open, and have no screen of its own."""
    return rematch.screen_key == key or (rematch.is_open and not rematch.screen_key)
