"""The state of the whole site, for admins."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Delivery
from games.models import Game, Prompt, Report

STALLED_AFTER = timedelta(days=2)
LONGEST_WAITS = 15


class Wait(NamedTuple):
    game_id: int
    title: str
    name: str
    action: str
    asked_at: datetime
    deadline: datetime | None


class Overview(NamedTuple):
    lobbies: int
    running: int
    stalled: int
    finished: int
    failed_deliveries: int
    reported_messages: int
    longest_waits: list[Wait]


def stalled() -> Q:
    """A filter for running games that nobody is playing, or that wait long for one move."""
    slow = Prompt.objects.filter(asked_at__lt=timezone.now() - STALLED_AFTER)
    waits_long = Q(pk__in=slow.values("game")) & ~Q(phase=Game.Phase.PAUSED)
    return Q(status=Game.Status.RUNNING) & (Q(phase=Game.Phase.WAITING) | waits_long)


def site_overview() -> Overview:
    games = dict(Game.objects.values_list("status").annotate(Count("pk")))
    waits = Prompt.objects.order_by("asked_at").values_list(
        "game", "game__title", "seat__name", "action", "asked_at", "deadline"
    )
    return Overview(
        lobbies=games.get(Game.Status.LOBBY, 0),
        running=games.get(Game.Status.RUNNING, 0),
        stalled=Game.objects.filter(stalled()).count(),
        finished=games.get(Game.Status.FINISHED, 0),
        failed_deliveries=Delivery.objects.filter(state=Delivery.State.FAILED).count(),
        reported_messages=Report.objects.filter(handled=False).values("message").distinct().count(),
        longest_waits=list(map(Wait._make, waits[:LONGEST_WAITS])),
    )
