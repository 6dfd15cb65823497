"""Putting a locked game's times right after an outage, or a step of the system clock.

Each is safe to repeat, as after a crash, and neither ever costs a player time.
"""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Game, Prompt

from . import clock
from .presence import CLOSING_TIME


def games_timed_after(moment: datetime) -> set[int]:
    """The games with a clock or a countdown to closing that was still running then."""
    ticking = Prompt.objects.filter(deadline__gt=moment).values("game")
    timed = Q(pk__in=ticking) | Q(closing=True, idle_at__gt=moment)
    return set(Game.objects.filter(timed).values_list("pk", flat=True))


def make_up_for_outage(game: Game, since: datetime) -> None:
    """Give the clocks and the countdown to closing back the time since then."""
    now = timezone.now()
    for prompt in game.prompts.filter(deadline__gt=since).select_related("seat__user"):
        lost = now - max(since, prompt.asked_at, prompt.credited_until or since)
        clock.credit(game, prompt, max(lost, timedelta()))
    if game.closing and game.idle_at and game.idle_at > since:
        game.idle_at = now + min(game.idle_at - since, CLOSING_TIME)


def games_asked_after(moment: datetime) -> set[int]:
    return set(Prompt.objects.filter(asked_at__gt=moment).values_list("game", flat=True))


def follow_clock_back(game: Game, now: datetime) -> None:
    """Have the turns that now seem to begin in the future begin now. Older ones gain the step."""
    for prompt in game.prompts.filter(asked_at__gt=now):
        early = prompt.asked_at - now
        for name in ("asked_at", "deadline", "warn_at", "remind_at", "credited_until"):
            if moment := getattr(prompt, name):
                setattr(prompt, name, moment - early)
        prompt.save()
