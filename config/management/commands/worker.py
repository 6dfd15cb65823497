"""The `worker` command: a Celery worker as a process of its own."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.celery import app
from config.ops import startup


class Command(BaseCommand):
    help = "Run a Celery worker beside `serve --web-only`. Any number may run."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL.")
        startup.migrate()
        startup.exit_when_keys_change()
        app.worker_main(
            ["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        )
