"""The games' Celery tasks. Don't change their names, which queued messages refer to."""

from datetime import datetime
from threading import Semaphore
from typing import Any

from celery import shared_task, signals
from django.db import close_old_connections

from accounts.common.wake import unless_busy
from games.services.story import analysis
from games.services.table import bot_queue, unattended

from .services import sweep as sweeping
from .services import tidy as tidying
from .services.groups import settling

_sweeping = Semaphore()
_analysing = Semaphore()


@shared_task(name="games.move")
def move(game_pk: int, overdue_at: str | None = None) -> None:
    """Settle the turns that had run out by `overdue_at` at once, and queue the bots' moves."""
    if overdue_at:
        # One step finds what the stand-in must think about, and the next makes its move.
        unattended.move(game_pk, datetime.fromisoformat(overdue_at), most_steps=2)
    bot_queue.move_bots(game_pk)


@shared_task(name="games.sweep")
def sweep() -> None:
    # Sweeps that have queued up behind a slow one would only repeat its work.
    unless_busy(_sweeping, sweeping.sweep)


@shared_task(name="games.settle_groups")
def settle_groups() -> None:
    settling.settle_groups()


@shared_task(name="games.analyse")
def analyse() -> None:
    # One game at a time in a process, so that it takes one core at most.
    unless_busy(_analysing, analysis.analyse_next)


@shared_task(name="games.tidy")
def tidy() -> None:
    tidying.tidy()


@signals.task_postrun.connect
def drop_broken_connection(**_: Any) -> None:
    close_old_connections()
