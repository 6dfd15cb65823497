"""The `restore` command: replace the site with a backup."""

from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config import environment
from config.ops.restore import restore, restore_keys


class Command(BaseCommand):
    help = "Replace the site's data and keys with those of a backup."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="even if the site has users")
        parser.add_argument("--keys-only", action="store_true", help="keep the site's data")

    def handle(
        self, *args: Any, file: Path, overwrite: bool, keys_only: bool, **options: Any
    ) -> None:
        if keys_only:
            keys = restore_keys(file)
            self.stdout.write("The keys are restored.")
        else:
            report = partial(self.stderr.write, style_func=str)
            keys = restore(file, overwrite=overwrite, report=report)
            self.stdout.write("Restored.")
        for name, key in keys.items():
            if environment.key_variable(name) not in ("", key):
                self.stdout.write(
                    f"Unset {name}, or set it to the one now in DATA_DIR/{name.lower()}."
                )
