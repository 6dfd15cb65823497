"""The `serve` command: prepare the site, and hand this process over to the web server."""

import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.ops import database, locks, ports, programs, startup


class Command(BaseCommand):
    help = "Check and migrate the site, and serve it with its Celery worker and beat."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--web-only", action="store_true", help="leave the work to `worker` and `beat`"
        )
        parser.add_argument(
            "--start-over",
            action="store_true",
            help="if the database or the keys are lost, set the rest apart and go on with new ones",
        )

    def handle(self, *args: Any, web_only: bool, start_over: bool, **options: Any) -> None:
        if settings.WEB_WORKERS > 1 and not web_only:
            raise CommandError("WEB_WORKERS above 1 needs `serve --web-only`, `worker` and `beat`.")
        ports.allow_many_connections()
        ports.claim_port()
        startup.prepare(start_over=start_over)
        os.set_inheritable(locks.claim_data_dir(alone=not web_only), True)
        startup.collect_static()
        self.stderr.write(f"Secret Partners is at {settings.SITE_URL}", self.style.SUCCESS)
        if not settings.SENDS_MAIL and not settings.IS_LOCAL:
            self.stderr.write("It sends no mail, since EMAIL_URL is not set.", style_func=str)
        self.stderr.flush()
        # The web server's main process is smaller for not loading Django.
        command, variables = programs.module(
            "config.ops.server",
            settings.HOST,
            settings.PORT,
            settings.WEB_WORKERS,
            "web" if web_only else "all",
            *database.files()[:1],
        )
        os.execve(command[0], command, variables)
