"""The Celery worker and beat, as threads of the serving process."""

import logging
import threading

from celery.beat import EmbeddedService

from config.celery import app


def start() -> None:
    """Start the worker and beat in the background."""
    # They need no clean shutdown: a task that is cut off is found again by the next sweep.
    logging.getLogger("celery.worker").addFilter(_is_no_late_task)
    app.loader.import_default_modules()
    worker = app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler).start()


def _is_no_late_task(record: logging.LogRecord) -> bool:
    """Filter out the crash that Celery logs when a task arrives as the process exits."""
    return "cannot schedule new futures after" not in record.getMessage()
