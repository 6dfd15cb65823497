"""The `doctor` command: run every check of the set-up, and print the results."""

import sys
from typing import Any

from django.core.management import BaseCommand

from config.ops.doctor import CHECKS, CheckFailed


class Command(BaseCommand):
    help = "Check the database, broker, worker, beat, mail, SITE_URL and TLS, and say what to fix."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        all_passed = True
        for name, check in CHECKS.items():
            try:
                self.stdout.write(f"ok   {name}: {check()}")
            except CheckFailed as failure:
                all_passed = False
                self.stdout.write(f"FIX  {name}: {failure}", self.style.ERROR)
        if not all_passed:
            sys.exit(1)
