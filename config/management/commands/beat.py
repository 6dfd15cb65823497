"""The `beat` command: Celery's scheduler as a process of its own."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.celery import app


class Command(BaseCommand):
    help = "Run Celery beat beside `serve --web-only`. A site needs one."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate beat needs REDIS_URL.")
        app.start(["--quiet", "beat"])
