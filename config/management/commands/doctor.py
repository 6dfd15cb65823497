"""The `doctor` command: run every check of the set-up, and print the results."""

import sys
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.ops.doctor import CHECKS, CheckFailed, trial_mail


class Command(BaseCommand):
    help = "Check the data, backups, broker, worker, mail, SITE_URL and TLS, and say what to fix."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mail", metavar="ADDRESS", help="also send a test mail there")

    def handle(self, *args: Any, **options: Any) -> None:
        checks = dict(CHECKS)
        if address := options.get("mail"):
            checks["test mail"] = partial(trial_mail, address)
        all_passed = True
        for name, check in checks.items():
            try:
                self.stdout.write(f"ok   {name}: {check()}")
            except CheckFailed as failure:
                all_passed = False
                self.stdout.write(f"FIX  {name}: {failure}", self.style.ERROR)
        if not all_passed:
            sys.exit(1)
