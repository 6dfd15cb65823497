"""The Celery app: its broker, its worker and the schedule of its periodic tasks."""

import ssl
from datetime import datetime
from typing import Any

from celery import Celery, signals
from celery.schedules import schedstate, schedule
from django.conf import settings

# Beat wakes 10 ms early and spins until a task is due: 1% of a core for a task every second.
BEAT_MARGIN = 0.02


class Every(schedule):
    """A period in seconds that goes on when the system clock steps back. Celery's would wait."""

    def is_due(self, last_run_at: datetime) -> schedstate:
        if last_run_at > self.now():
            return schedstate(is_due=True, next=self.seconds)
        is_due, wait = super().is_due(last_run_at)
        return schedstate(is_due=is_due, next=wait + BEAT_MARGIN)


# Without Redis, the worker is in the serving process and the queue can be in its memory.
# Nothing is lost with it: all work is rows in the database, which the sweep finds.
app = Celery("secret_partners", broker=settings.REDIS_URL or "memory://localhost/")
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options=(
        # All three are needed for a wake-up to fail at once when Redis is down or frozen.
        {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 0.2}
        if settings.REDIS_URL
        else {"polling_interval": 0.2}
    ),
    worker_pool="threads",
    # More than the lanes of delivery and the bots together, which leaves threads for the clocks.
    worker_concurrency=16,
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "sweep": {"task": "games.sweep", "schedule": Every(1), "options": {"expires": 10}},
        "groups": {
            "task": "games.settle_groups",
            "schedule": Every(30),
            "options": {"expires": 30},
        },
        "tidy": {"task": "games.tidy", "schedule": Every(600), "options": {"expires": 600}},
    },
    imports=["accounts.tasks", "games.tasks", "config.tasks"],
)
if settings.REDIS_URL.startswith("rediss:"):
    # By default, Celery does not check the certificate.
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
# Keep a database connection from one task to the next. games/tasks.py drops broken ones.
app.conf.CELERY_DB_REUSE_MAX = 1000
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Stop Celery from setting up logging, which it skips if this signal has a receiver."""
