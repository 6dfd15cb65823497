"""Counting a finished game in its group, and opening the group's next game.

A move holds its game's lock, and may not take the group's lock after that. So the last move only
marks the game as uncounted, and the worker does the rest here.
"""

import logging
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from games.models import Game, Group, Move
from games.services.changes import changing

from . import membership, next_game, seasons

logger = logging.getLogger(__name__)

# A long run would keep SQLite's write lock from the players. The next takes the rest.
GAMES_A_RUN = 100


def settle_groups() -> None:
    """Count the games that have finished, and end the seasons whose time is up."""
    uncounted = Game.objects.filter(is_uncounted=True, group__isnull=False)
    for game in uncounted.defer("snapshot").order_by("ended_at")[:GAMES_A_RUN]:
        _in_one_group(game.group_id or 0, _count, game)
    now = timezone.now()
    for pk in Group.objects.filter(season_ends_at__lte=now).values_list("pk", flat=True):
        _in_one_group(pk, seasons.end_if_due, now)


def _in_one_group(pk: int, work: Callable[..., None], argument: object) -> None:
    try:
        with transaction.atomic():
            work(membership.hold_group(pk), argument)
    except Exception:  # one damaged group must not hold the others up
        logger.exception("Settling failed for group %s", pk)


def _count(group: Group, game: Game) -> None:
    with changing(game) as game:
        if not game.is_uncounted:
            return
        seasons.count(group, game)
    # Without this check, a group where everybody is on autopilot would play on for ever.
    was_played = game.moves.filter(by=Move.By.PLAYER).exists()
    if group.opens_by_itself and was_played:
        next_game.open_by_itself(group, game)
