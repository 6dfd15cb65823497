"""The `serve` command: prepare the site, and hand this process over to the web server."""

import os
import sys
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config import environment
from config.ops import startup


class Command(BaseCommand):
    help = "Migrate, and serve the site with its Celery worker and beat."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--web-only", action="store_true", help="leave the work to `worker` and `beat`"
        )

    def handle(self, *args: Any, web_only: bool, **options: Any) -> None:
        if settings.WEB_WORKERS > 1 and not web_only:
            raise CommandError("WEB_WORKERS above 1 needs `serve --web-only`, `worker` and `beat`.")
        startup.allow_many_connections()
        startup.claim_port()
        startup.migrate()
        startup.collect_static()
        self.stderr.write(f"Secret Partners is at {settings.SITE_URL}", self.style.SUCCESS)
        if environment.text("SITE_URL") and not environment.text("EMAIL_URL"):
            self.stderr.write("EMAIL_URL is not set: mail is printed here, with its sign-in links.")
        self.stderr.flush()
        _exec_server(web_only)


def _exec_server(web_only: bool) -> NoReturn:
    """Replace this process with the web server's, which is smaller for not loading Django."""
    parts = "web" if web_only else "all"
    arguments = [settings.HOST, str(settings.PORT), str(settings.WEB_WORKERS), parts]
    # -P and the explicit path keep a `config` in the current folder from being imported.
    paths = filter(None, [str(settings.PACKAGE.parent), os.environ.get("PYTHONPATH")])
    variables = {
        "MALLOC_ARENA_MAX": "2",
        "OPENBLAS_NUM_THREADS": "1",
        **os.environ,
        "PYTHONPATH": os.pathsep.join(paths),
    }
    command = [sys.executable, "-P", "-m", "config.ops.server", *arguments]
    os.execve(sys.executable, command, variables)
