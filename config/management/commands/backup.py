"""The `backup` command: write the site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone

from config.ops import backup, backup_folder, startup


class Command(BaseCommand):
    help = "Write the whole site, with its keys, to one checked file. The site can go on running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("target", metavar="FILE", nargs="?", help="a file or a folder")
        where.add_argument(
            "--daily", action="store_true", help="make today's backup in DATA_DIR/backups, if due"
        )

    def handle(self, *args: Any, target: str | None, daily: bool, **options: Any) -> None:
        startup.check(must_exist=True)
        if daily:
            file = backup_folder.make_daily()
        else:
            file = _file_at(target or ".")
            backup.write(file)
        self.stdout.write(str(file))


def _file_at(target: str) -> Path:
    if Path(target).is_dir() or target.endswith("/"):
        return Path(target, f"secret-partners-{timezone.now():%Y%m%d-%H%M%S}.zip")
    return Path(target)
