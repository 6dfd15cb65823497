"""The `referee` command: judge game records from files."""

import json
import sys
from typing import Any

from django.core.management import BaseCommand, CommandParser

from games.deduction.reading import name_teams
from games.rules.jsonfile import MAX_BYTES
from games.rules.referee import judge


class Command(BaseCommand):
    help = "Judge game records, and print one line of JSON for each."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--suggest", action="store_true", help="add the strong bot's choices")
        parser.add_argument("--chances", action="store_true", help="add each suit's chance to win")
        parser.add_argument(
            "--guesses", action="store_true", help="add a bot's guesses at the teams"
        )

    def handle(self, *args: Any, files: list[str], suggest: bool, **options: Any) -> None:
        from games.analysis.chances import chances
        from games.bots import strong

        extras = (
            strong.choose if suggest else None,
            chances if options.get("chances") else None,
            name_teams if options.get("guesses") else None,
        )
        all_legal = True
        for name in files:
            try:
                with open(name, "rb") as file:
                    answer = judge(file.read(MAX_BYTES + 1), *extras)
            except OSError as error:
                answer = {"error": f"the file can't be read: {error.strerror}"}
            if "error" in answer:
                all_legal = False
            self.stdout.write(json.dumps(answer))
        if not all_legal:
            sys.exit(1)
