"""Give stored results their awards, and put those on the records of whoever held the seats.

The guesses of these games are private, so they get no award for guessing.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations

GAMES_AT_A_TIME = 200
# Each award, what it counts, and the least that earns it.
CONTESTS = (
    ("most_wars", lambda result: result.wars_won, 3),
    ("most_crowns", lambda result: result.crowns, 3),
    ("most_sixes", lambda result: result.faces[5], 4),
)


def give_awards(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    finished = apps.get_model("games", "Game").objects.using(alias).filter(status="finished")
    results = apps.get_model("games", "Result").objects.using(alias)
    credits = apps.get_model("games", "Credit").objects.using(alias)
    last = 0
    while games := list(
        finished.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:GAMES_AT_A_TIME]
    ):
        last = games[-1]
        tables = defaultdict(list)
        for result in results.filter(seat__game__in=games).select_related("seat"):
            tables[result.seat.game_id].append(result)
        holders = defaultdict(list)
        for credit in credits.filter(game__in=games).select_related("member"):
            holders[credit.game_id, credit.seat].append(credit)
        awarded = [result for table in tables.values() for result in _award(table)]
        credited = []
        for result in awarded:
            seat = result.seat
            if credit := _last_holder(seat, holders[seat.game_id, seat.number]):
                credit.awards = result.awards
                credited.append(credit)
        results.bulk_update(awarded, ["awards"], batch_size=GAMES_AT_A_TIME)
        credits.bulk_update(credited, ["awards"], batch_size=GAMES_AT_A_TIME)


def _award(table: list[Any]) -> list[Any]:
    """Add one game's awards to its results, and give those that have any."""
    for award, count, least in CONTESTS:
        best, second, *_rest = sorted(table, key=count, reverse=True)
        if count(best) >= least and count(best) > count(second) and award not in best.awards:
            best.awards = [*best.awards, award]
    return [result for result in table if result.awards]


def _last_holder(seat: Any, credits: list[Any]) -> Any:
    if seat.user_id:
        own = [credit for credit in credits if credit.member.user_id == seat.user_id]
        if own:
            return own[0]
    # The account is deleted, or its place has passed to a new browser.
    return credits[0] if len(credits) == 1 and not seat.bot else None


class Migration(migrations.Migration):
    dependencies = [("games", "0013_analysis_awards_and_open_guesses")]

    operations = [migrations.RunPython(give_awards, migrations.RunPython.noop)]
