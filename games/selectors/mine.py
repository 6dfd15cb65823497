"""One person's games."""

from django.db.models import F, QuerySet

from accounts.models import User
from games.models import Game, Prompt, Seat


def awaiting(user: User) -> QuerySet[Prompt]:
    """The most urgent first."""
    prompts = Prompt.objects.filter(seat__user=user, seat__autopilot="", unattended=False)
    return prompts.order_by(F("deadline").asc(nulls_last=True), "asked_at")


def open_seats(user: User) -> QuerySet[Seat]:
    seats = user.seats.filter(game__status__in=[Game.Status.LOBBY, Game.Status.RUNNING])
    return seats.select_related("game", "prompt").order_by("-game__created_at")


def past_seats(user: User) -> QuerySet[Seat]:
    seats = user.seats.filter(game__ended_at__isnull=False, game__started_at__isnull=False)
    return seats.select_related("game", "hand").order_by("-game__ended_at", "-pk")
