"""The `worker` command: a Celery worker as a process of its own."""

import signal
from typing import Any

from celery.signals import worker_ready
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import mail
from config.celery import app
from config.ops import daily_backup, database, keys, startup, stopping


class Command(BaseCommand):
    help = "Run a Celery worker beside `serve --web-only`. Any number may run."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL.")
        startup.prepare()
        keys.exit_when_changed()
        daily_backup.start()
        mail.stop_printing()  # a worker can't know who reaches the web processes
        on_hangup = stopping.hangup_handler()
        worker_ready.connect(lambda **_: signal.signal(signal.SIGHUP, on_hangup), weak=False)
        try:
            app.worker_main(
                ["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
            )
        finally:
            for file in database.files()[:1]:
                stopping.gather_database(file)
