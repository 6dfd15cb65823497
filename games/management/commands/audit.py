"""The `audit` command: check every stored game against its log."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.models import Game
from games.services.audit import audit


class Command(BaseCommand):
    help = "Replay every game from its deal and log, and report whatever is stored differently."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rebuild", action="store_true", help="put right what differs")

    def handle(self, *args: Any, rebuild: bool, **options: Any) -> None:
        worth_checking = Game.objects.exclude(started_at=None, status=Game.Status.CANCELLED)
        games = list(worth_checking.order_by("pk").values_list("pk", "code"))
        faulty = 0
        rebuilt = 0
        for done, (pk, code) in enumerate(games, 1):
            findings = audit(pk, rebuild=rebuild)
            for fault in findings.faults:
                self.stdout.write(f"game {code}: {fault}")
            if findings.faults:
                faulty += 1
            if findings.rebuilt:
                rebuilt += 1
            if done % 100 == 0 or done == len(games):
                self.stderr.write(f"{done} of {len(games)} checked", style_func=str)
        self.stdout.write(f"{len(games)} games checked, {faulty} with faults, {rebuilt} rebuilt.")
        if faulty > rebuilt:
            raise CommandError("Restore a backup." if rebuild else "Try `audit --rebuild`.")
