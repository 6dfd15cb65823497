"""What a finished game of eight leaves in PostgreSQL, indexes included.

Everybody has a mailbox, and makes every move by hand.
"""

import os

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from tests.support.stack import real_stack

GAMES = 40


def main():
    with real_stack() as (postgres, _broker):
        os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL=postgres.url)
        django.setup()
        call_command("migrate", verbosity=0)
        measure()


def measure():
    from tests.support.tables import finish, start

    move = apps.get_model("games.Move")
    delivery = apps.get_model("accounts.Delivery")
    parts = {"game": list(apps.get_app_config("games").get_models()), "deliveries": [delivery]}
    empty = {name: size_of(models) for name, models in parts.items()}
    for seed in range(GAMES):
        finish(start(seed=seed))
    print(f"A game, as the mean of {GAMES}:")
    print(f"{move.objects.count() / GAMES:.0f} moves")
    print(f"{delivery.objects.count() / GAMES:.0f} notices")
    for name, models in parts.items():
        print(f"{(size_of(models) - empty[name]) / GAMES / 1000:.0f} kB of {name}")


def size_of(models):
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL")
        cursor.execute("SELECT sum(pg_total_relation_size(t)) FROM unnest(%s::text[]) t", [tables])
        return cursor.fetchone()[0]
