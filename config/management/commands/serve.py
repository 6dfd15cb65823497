"""The `serve` command: prepare the site, and hand this process over to the web server."""

import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.delivery import destinations
from config import environment
from config.ops import database, locks, ports, programs, startup, welcome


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
        if not web_only:
            locks.refuse_a_second_site()
        ports.allow_many_connections()
        os.set_inheritable(ports.claim_port().detach(), True)
        startup.prepare(start_over=start_over)
        os.set_inheritable(locks.claim_data_dir(alone=not web_only), True)
        startup.collect_static()
        destinations.ask_those_who_waited()
        if settings.IS_ONLINE:
            # `online` gives the address itself, once the site answers.
            environment.online_marker().touch()
        else:
            environment.online_marker().unlink(missing_ok=True)
            self._say_where()
        # The web server's main process is smaller for not loading Django.
        command, variables = programs.module(
            "config.ops.server",
            settings.HOST,
            settings.PORT,
            settings.WEB_WORKERS,
            settings.MAX_IDLE_SECONDS,
            "web" if web_only else "all",
            *database.files()[:1],
        )
        os.execve(command[0], command, variables)

    def _say_where(self) -> None:
        self.stderr.write(f"Secret Partners is at {settings.SITE_URL}", self.style.SUCCESS)
        for line in welcome.notes_for_a_plain_start():
            self.stderr.write(line, style_func=str)
        self.stderr.flush()
