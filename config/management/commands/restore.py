"""The `restore` command: replace the site with a backup."""

from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.models import User
from config import environment
from config.ops import backup, startup


class Command(BaseCommand):
    help = "Replace the site's data and keys with those of a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="even if the site has users")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        startup.migrate()
        if User.objects.exists() and not overwrite:
            raise CommandError("This site has users. Add --overwrite to replace everything in it.")
        changed = backup.restore(file, partial(self.stderr.write, style_func=str))
        self.stdout.write("Restored.")
        for name in filter(environment.text, changed):
            self.stdout.write(f"Unset {name}, or set it to the one now in DATA_DIR/{name.lower()}.")
