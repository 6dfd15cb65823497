import sys
from typing import Any

from django.core.management import BaseCommand

from config.ops.doctor import CHECKS, Ailment


class Command(BaseCommand):
    help = "Check the database, broker, worker, beat, mail, SITE_URL and TLS, and say what to fix."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        well = True
        for name, check in CHECKS.items():
            try:
                self.stdout.write(f"ok   {name}: {check()}")
            except Ailment as ailment:
                well = False
                self.stdout.write(f"FIX  {name}: {ailment}", self.style.ERROR)
        if not well:
            sys.exit(1)
