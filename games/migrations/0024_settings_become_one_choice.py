"""Give each plan the nearest choice that asks no less, and spare old hands the lessons."""

from typing import Any

from django.conf import settings
from django.db import migrations


def choose_for_each_plan(apps: Any, schema_editor: Any) -> None:
    plans = apps.get_model("games", "Plan").objects.using(schema_editor.connection.alias)
    hands = apps.get_model("games", "Hand").objects.using(schema_editor.connection.alias)
    for plan in plans.iterator():
        # An entry was [trick, card, join_war, ask_if_king], and then its guard if it had one.
        entries = plan.cards
        held = hands.filter(seat=plan.seat_id).values_list("cards", flat=True).first() or ""
        has_orders = plan.orders != "ask"
        is_whole_hand = len(entries) >= len(held.split())
        asked_less = any(entry[2] or entry[4:] != ["ask"] for entry in entries)
        plan.only_when_it_matters = plan.roll_for_me and has_orders and is_whole_hand
        plan.was_replaced = plan.roll_for_me or has_orders or asked_less
        plan.cards = [[*entry[:2], True] if entry[3] else entry[:2] for entry in entries]
        plan.save(update_fields=["only_when_it_matters", "was_replaced", "cards"])


def spare_those_who_have_played(apps: Any, schema_editor: Any) -> None:
    people = apps.get_model(settings.AUTH_USER_MODEL).objects.using(schema_editor.connection.alias)
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    finished = seats.filter(game__status="finished").values("user")
    people.filter(pk__in=finished).update(wants_lessons=False)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_lessons_and_asking"),
        ("games", "0023_one_choice_and_growing_lobbies"),
    ]

    # The way back is the copy that a start makes before it migrates.
    operations = [
        migrations.RunPython(choose_for_each_plan),
        migrations.RunPython(spare_those_who_have_played),
    ]
