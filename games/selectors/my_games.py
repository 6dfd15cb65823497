"""One person's games."""

from collections.abc import Collection
from datetime import date

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.common.search import search
from accounts.models import User
from games.models import Announcement, Credit, Game, Prompt, Seat

from .groups import OPEN
from .standings import WON, credits_of


def awaiting(user: User | int) -> QuerySet[Prompt]:
    """The prompts that wait for the person, the most urgent first."""
    return _prompts_for(user).order_by(F("deadline").asc(nulls_last=True), "asked_at")


def awaiting_games(user: int) -> list[int]:
    """The ids of the games that wait for the person."""
    return list(_prompts_for(user).values_list("game", flat=True))


def open_seats(user: User) -> QuerySet[Seat]:
    return user.seats.filter(game__status__in=OPEN)


def open_games(user: User) -> QuerySet[Game]:
    return Game.objects.filter(seats__user=user, status__in=OPEN).order_by("-created_at")


def history(
    user: User,
    fellow: str | None = None,
    result: str | None = None,
    size: int | None = None,
    since: date | None = None,
    until: date | None = None,
    title: str | None = None,
) -> QuerySet[Game]:
    """The person's ended games, latest first, narrowed by the given filters.

    A game that counts in a season is theirs if it is credited to them. Any other game is theirs if
    they sat in it.
    """
    credits = credits_of(user)
    if result in ("won", "lost"):
        games = Game.objects.filter(
            pk__in=credits.filter(WON if result == "won" else ~WON).values("game")
        )
    else:
        left = Announcement.objects.filter(former=user, seat__isnull=False).values("game")
        sat = Q(pk__in=user.seats.values("game")) | Q(pk__in=left, status=Game.Status.FINISHED)
        is_counted = Exists(Credit.objects.filter(game=OuterRef("pk")))
        games = Game.objects.filter(Q(pk__in=credits.values("game")) | sat & ~Q(is_counted))
    chosen = {
        "status": Game.Status.CANCELLED if result == "cancelled" else None,
        "credits__member__user__code": fellow,
        "size": size,
        "ended_at__date__gte": since,
        "ended_at__date__lte": until,
    }
    filters = {lookup: value for lookup, value in chosen.items() if value}
    games = games.filter(ended_at__isnull=False, started_at__isnull=False, **filters)
    return search(games.order_by("-ended_at", "-pk"), ["title", "group__name"], title or "")


def credited_seats(user: User, games: Collection[Game]) -> dict[int, int]:
    """The seat that the person is credited with, by the id of each of these games that counts."""
    return dict(credits_of(user).filter(game__in=games).values_list("game", "seat"))


def prompts_for_people() -> QuerySet[Prompt]:
    """The prompts that no bot, plan or autopilot will answer."""
    return Prompt.objects.filter(answerer=Prompt.Answerer.PERSON)


def _prompts_for(user: User | int) -> QuerySet[Prompt]:
    return prompts_for_people().filter(seat__user=user)
