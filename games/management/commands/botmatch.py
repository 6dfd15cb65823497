"""The `botmatch` command: measure how well a bot plays."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import easy, strong
from games.bots.match import play_match, random_bot
from games.rules.table import MAX_SEATS, tables_for

BOTS = {"strong": strong.choose, "easy": easy.choose}


class Command(BaseCommand):
    help = "Play one team of bots against random teams, and then against easy teams."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bot", choices=BOTS, default="strong", help="the team to measure")
        parser.add_argument("--games", type=int, default=1000, help="against each kind of rival")
        parser.add_argument("--seats", type=int, default=8, help="the usual table for so many")
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *, bot: str, games: int, seats: int, seed: int, **options: Any) -> None:
        if games < 1:
            raise CommandError("--games must be at least 1")
        if not tables_for(seats):
            raise CommandError(f"--seats must be at most {MAX_SEATS} and make 2 to 4 equal teams")
        table = tables_for(seats)[0]
        self.stdout.write(f"{seats} seats, where chance is {1 / len(table.suits):.0%}; 95% margins")
        rivals = {"random": random_bot(seed), "easy": easy.choose}
        for name, rival in rivals.items():
            result = play_match(table, BOTS[bot], rival, games, seed)
            self.stdout.write(f"{bot} against {name}: {result}")
