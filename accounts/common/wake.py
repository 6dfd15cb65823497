"""Waking a Celery task early. If a wake-up is lost, the sweep still finds the work."""

import logging
import time
from collections.abc import Callable
from threading import Semaphore
from typing import Any

from celery import current_app, signals
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

_SECONDS_TO_LEAVE_BROKER_ALONE = 5
_broker_back_at = 0.0
_has_worker_here = False


def wake(task: str, *args: object, expires: float | None = None) -> None:
    """Send a task to the broker once the transaction has committed, and never fail."""
    # Without Redis the queue is in this process's memory, where it would grow with no worker.
    if settings.REDIS_URL or _has_worker_here:
        transaction.on_commit(lambda: _send(task, args, expires))


@signals.worker_init.connect
def _note_the_worker(**_: Any) -> None:
    global _has_worker_here
    _has_worker_here = True


def _send(task: str, args: tuple[object, ...], expires: float | None) -> None:
    global _broker_back_at
    if time.monotonic() < _broker_back_at:
        return
    try:
        current_app.send_task(task, args, expires=expires, ignore_result=True)
    except Exception as error:  # the work is committed, and nothing may fail it now
        _broker_back_at = time.monotonic() + _SECONDS_TO_LEAVE_BROKER_ALONE
        logger.warning("The broker did not take %s: %s", task, error)


def unless_busy(lanes: Semaphore, work: Callable[[], object]) -> None:
    """Do a task's work on a free lane. If there is none, the next sweep wakes the task again."""
    if lanes.acquire(blocking=False):
        try:
            work()
        finally:
            lanes.release()
