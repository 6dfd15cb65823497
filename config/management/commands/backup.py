"""The `backup` command: write the site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from config.ops import backup, causes, startup


class Command(BaseCommand):
    help = "Write the whole site, with its keys, to one file. The site can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", metavar="FILE", nargs="?", default=".", help="a file or a folder"
        )

    def handle(self, *args: Any, target: str, **options: Any) -> None:
        file = Path(target)
        if file.is_dir() or target.endswith("/"):
            file /= f"secret-partners-{timezone.now():%Y%m%d-%H%M%S}.zip"
        startup.require_site()
        try:
            backup.write(file)
        except OSError as error:
            raise CommandError(causes.of_disk(error, file)) from None
        self.stdout.write(str(file))
