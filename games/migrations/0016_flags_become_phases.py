"""Give each seat its presence and each running game its phase, from the flags that they had."""

from typing import Any

from django.db import migrations
from django.db.models import F, Q

WITH_STAND_IN = ("missed", "away", "autopilot")


def name_the_states(apps: Any, schema_editor: Any) -> None:
    games, seats, prompts, heartbeats = (
        apps.get_model("games", model).objects.using(schema_editor.connection.alias)
        for model in ("Game", "Seat", "Prompt", "Heartbeat")
    )
    seats.filter(is_called=True).update(presence="called")
    seats.filter(autopilot="missed").update(presence="missed")
    # At a deserted table, somebody who went away was still marked as having missed their turns.
    seats.filter(Q(autopilot="away") | Q(autopilot="missed", away_until__isnull=False)).update(
        presence="away"
    )
    seats.filter(autopilot="chosen").update(presence="autopilot")

    games.filter(status="running", in_roll_call=True).update(roll_call_until=F("starts_at"))
    games.exclude(status="lobby").exclude(starts_at=None).update(starts_at=None)
    games.filter(closing=True).update(closes_at=F("idle_at"), idle_at=None)
    games.filter(pk__in=seats.exclude(away_until=None).values("game")).update(closes_at=None)
    for pk, paused in list(games.filter(status="running").values_list("pk", "paused")):
        people = seats.filter(game=pk).exclude(user=None).values_list("presence", flat=True)
        games.filter(pk=pk).update(phase=_phase(set(people), paused))

    prompts.filter(unattended=True).update(answerer="worker")
    stopped = prompts.exclude(game__phase="playing")
    stopped.update(hurried=False)
    held = stopped.filter(Q(game__phase="waiting") | Q(seat__presence__in=WITH_STAND_IN))
    held.update(answerer="nobody", deadline=None, time_left=None, warn_at=None, remind_at=None)
    heartbeats.update(counted_until=F("seen_at"))


def _phase(people: set[str], paused: bool) -> str:
    if paused and people:
        return "paused"
    if "called" in people:
        return "roll_call"
    return "playing" if "present" in people or people == {"autopilot"} else "waiting"


class Migration(migrations.Migration):
    dependencies = [("games", "0015_phases")]

    # The way back is the copy that a start makes before it migrates.
    operations = [migrations.RunPython(name_the_states)]
