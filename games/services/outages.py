"""Correcting a locked game's times after an outage, or after the system clock steps back.

Both corrections are safe to repeat after a crash, and neither ever costs a player time.
"""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game, Prompt

from .table import clock, closing, roll_call

# A deadline that is put off by less than this gets no notice, since the old one is safe to go by.
WORTH_TELLING = timedelta(minutes=2)


def games_timed_after(moment: datetime) -> set[int]:
    """The games with a clock or a countdown that was still running then."""
    return set(_games_whose_clock_ends("gt", moment).values_list("pk", flat=True))


def any_clock_ends(*, after: datetime, by: datetime) -> bool:
    """Whether a clock or a countdown runs out between these moments."""
    return _games_whose_clock_ends("range", (after, by)).exists()


def _games_whose_clock_ends(lookup: str, when: object) -> QuerySet[Game]:
    def ending(field: str) -> Q:
        return Q(**{f"{field}__{lookup}": when})

    ticking = Prompt.objects.filter(ending("deadline")).values("game")
    return Game.objects.filter(Q(pk__in=ticking) | ending("closes_at") | ending("roll_call_until"))


def make_up_for_outage(game: Game, since: datetime) -> None:
    """Give the clocks and countdowns back the time lost since `since`, and tell those affected."""
    now = timezone.now()
    for prompt in game.prompts.filter(deadline__gt=since).select_related("seat__user"):
        lost = now - max(since, prompt.asked_at, prompt.credited_until or since)
        clock.credit(game, prompt, max(lost, timedelta()))
        if lost > WORTH_TELLING:
            clock.tell_deadline(game, prompt)
    if end := game.closes_at:
        game.closes_at = _put_off(end, since, closing.CLOSING_TIME)
        if game.closes_at - end > WORTH_TELLING:
            closing.tell(game, list(game.seats.all()))
    if end := game.roll_call_until:
        game.roll_call_until = _put_off(end, since, roll_call.WAIT)
        if game.roll_call_until - end > WORTH_TELLING:
            roll_call.tell(game, roll_call.unanswered(list(game.seats.all())))


def _put_off(end: datetime, since: datetime, whole_length: timedelta) -> datetime:
    """A countdown's new end, which leaves it as much time as it had when the outage began."""
    return max(end, timezone.now() + min(end - since, whole_length))


def games_asked_after(moment: datetime) -> set[int]:
    return set(Prompt.objects.filter(asked_at__gt=moment).values_list("game", flat=True))


def follow_clock_back(game: Game, now: datetime) -> None:
    """Move prompts that now seem to start in the future, so that they start now.

    Older prompts are left alone, and simply gain the time that the clock stepped back.
    """
    for prompt in game.prompts.filter(asked_at__gt=now):
        early = prompt.asked_at - now
        for name in ("asked_at", "deadline", "warn_at", "remind_at", "credited_until"):
            if moment := getattr(prompt, name):
                setattr(prompt, name, moment - early)
        prompt.save()
    game.has_news = True
