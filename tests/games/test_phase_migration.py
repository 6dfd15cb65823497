"""Running games that a release stored with flags get their phases."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.models import Heartbeat
from games.rules.table import Table
from games.services import presence
from tests.support.tables import awaited, fresh, start, work

WITH_FLAGS = ("games", "0015_phases")
SOON = timezone.now() + timedelta(days=2)
MISSED = {"autopilot": "missed"}
DESERTED = {"deserted": True, "closing": True, "idle_at": SOON}

# The game's flags and each seat's, and then its phase, its presences and its countdowns.
CASES = {
    "playing": ({}, [{}, MISSED], ("playing", ["present", "missed"], None, None)),
    "paused": (
        {"paused": True},
        [{"autopilot": "chosen"}] * 2,
        ("paused", ["autopilot"] * 2, None, None),
    ),
    "deserted": (DESERTED, [MISSED] * 2, ("waiting", ["missed"] * 2, SOON, None)),
    "deserted until a return": (
        DESERTED,
        [MISSED, MISSED | {"away_until": SOON}],
        ("waiting", ["missed", "away"], None, None),
    ),
    "in a roll call": (
        {"in_roll_call": True, "starts_at": SOON},
        [{"is_called": True}, {}],
        ("roll_call", ["called", "present"], None, SOON),
    ),
}


@pytest.mark.stack
@pytest.mark.django_db(transaction=True)
def test_each_mix_of_flags_becomes_its_phase_and_plays_on(write_guard):
    games = {name: start(2, Table("SH", 1, 1)) for name in CASES}
    Heartbeat.objects.create(seen_at=SOON)
    call_command("migrate", *WITH_FLAGS, verbosity=0)
    try:
        stored = MigrationLoader(connection).project_state(WITH_FLAGS).apps.get_model("games.Game")
        for name, (flags, seats, _expected) in CASES.items():
            stored.objects.filter(pk=games[name].pk).update(phase="", **flags)
            for number, seat in enumerate(seats):
                stored.objects.get(pk=games[name].pk).seats.filter(number=number).update(**seat)
    finally:
        call_command("migrate", verbosity=0)
    write_guard.unpublished.clear()

    assert Heartbeat.objects.get().counted_until == SOON
    for name, (_flags, _seats, expected) in CASES.items():
        game = fresh(games[name])
        presences = [seat.presence for seat in game.seats.all()]
        assert (game.phase, presences, game.closes_at, game.roll_call_until) == expected, name
        assert game.starts_at is None
    work()
    waiting = games["deserted"]
    assert not waiting.moves.exists()
    presence.come_back(waiting, awaited(waiting).seat.user)
    assert awaited(waiting).deadline
