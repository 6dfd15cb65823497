"""The `demo` command: start a game to try the site with."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts.delivery import destinations
from accounts.links import personal_link
from accounts.models import User
from config.ops import startup
from games.models import Terms
from games.services.lobby import tables, terms
from games.services.table import unattended

NAMES = ("Kari", "Ola", "Ingrid", "Bjørn", "Åse", "Nils", "Solveig", "Pål")


class Command(BaseCommand):
    help = "Start a game of eight, and print a personal link for each person in it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--humans", type=int, default=1, metavar="N", help="1 to 8")

    def handle(self, *args: Any, humans: int, **options: Any) -> None:
        if not 1 <= humans <= len(NAMES):
            raise CommandError("--humans must be from 1 to 8.")
        startup.prepare()
        with transaction.atomic():
            people = [_create_person(number) for number in range(humans)]
            host, *guests = people
            game = tables.open_table(host, "Demo", Terms())
            for guest in guests:
                tables.sit_down(game, guest)
            if humans < game.size:
                terms.start_with_those_here(game, host, game.table)
        # A site that is running in another process would find the bots only at its next sweep.
        unattended.move(game.pk)
        for number, person in enumerate(people):
            self.stdout.write(f"seat {number} {personal_link(person, game.get_absolute_url())}")


def _create_person(number: int) -> User:
    person = User(name=NAMES[number])
    person.set_unusable_password()
    person.save()
    destinations.set_mailbox(person, f"seat{number}@example.com", confirmed=True)
    return person
