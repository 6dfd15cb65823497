"""The state of the whole site, for admins."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Delivery
from games.models import Game, Prompt, Report

from .health import site_health

STALLED_AFTER = timedelta(days=2)
LONGEST_WAITS = 15


def stalled() -> Q:
    slow = Prompt.objects.filter(asked_at__lt=timezone.now() - STALLED_AFTER)
    return Q(status=Game.Status.RUNNING) & (Q(deserted=True) | Q(pk__in=slow.values("game")))


def overview() -> dict[str, Any]:
    waits = Prompt.objects.order_by("asked_at")[:LONGEST_WAITS]
    return {
        "games": dict(Game.objects.values_list("status").annotate(Count("pk"))),
        "stalled": Game.objects.filter(stalled()).count(),
        "waits": waits.values(
            "game", "game__title", "seat__name", "action", "asked_at", "deadline"
        ),
        "failed": Delivery.objects.filter(state=Delivery.State.FAILED).count(),
        "reported": Report.objects.filter(handled=False).values("message").distinct().count(),
        "health": site_health(),
    }
