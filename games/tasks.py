"""The games' Celery tasks. Brokers hold their names, so those stay as they are."""

from datetime import datetime
from threading import Lock
from typing import Any

from celery import shared_task, signals
from django.db import close_old_connections

from .services import sweep as sweeping
from .services import tidy as tidying
from .services import unattended

_sweeping = Lock()


@shared_task(name="games.move")
def move(game_pk: int, overdue_at: str | None = None) -> None:
    unattended.move(game_pk, datetime.fromisoformat(overdue_at) if overdue_at else None)


@shared_task(name="games.sweep")
def sweep() -> None:
    # Sweeps that have queued up behind a slow one would only repeat its work.
    if _sweeping.acquire(blocking=False):
        try:
            sweeping.sweep()
        finally:
            _sweeping.release()


@shared_task(name="games.tidy")
def tidy() -> None:
    tidying.tidy()


@signals.task_postrun.connect
def drop_broken_connection(**_: Any) -> None:
    close_old_connections()
