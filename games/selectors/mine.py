"""One person's games."""

from datetime import date

from django.db.models import F, Q, QuerySet

from accounts.common.search import search
from accounts.models import User
from games.models import Announcement, Game, Member, Prompt, Seat


def awaiting(user: User | int) -> QuerySet[Prompt]:
    """The prompts that wait for the person, the most urgent first."""
    return _prompts_for(user).order_by(F("deadline").asc(nulls_last=True), "asked_at")


def awaiting_games(user: int) -> list[int]:
    """The ids of the games that wait for the person."""
    return list(_prompts_for(user).values_list("game", flat=True))


def open_seats(user: User) -> QuerySet[Seat]:
    seats = user.seats.filter(game__status__in=[Game.Status.LOBBY, Game.Status.RUNNING])
    return seats.select_related("game", "prompt").order_by("-game__created_at")


def invitations(user: User) -> QuerySet[Game]:
    """The person's finished games whose rematch is filling up without them."""
    earlier = Game.objects.filter(seats__user=user, rematch__status=Game.Status.LOBBY)
    gone = user.memberships.exclude(status=Member.Status.ACTIVE).values("group")
    return earlier.exclude(group__in=gone).exclude(rematch__seats__user=user).defer("snapshot")


def past_seats(user: User) -> QuerySet[Seat]:
    seats = user.seats.filter(game__ended_at__isnull=False, game__started_at__isnull=False)
    seats = seats.select_related("game", "hand").defer("game__snapshot")
    return seats.order_by("-game__ended_at", "-pk")


def left_games(user: User) -> QuerySet[Game]:
    """The finished games in which the person's seat passed to somebody else, the latest first."""
    handovers = Announcement.objects.filter(former=user, seat__isnull=False)
    games = Game.objects.filter(pk__in=handovers.values("game"), status=Game.Status.FINISHED)
    return games.exclude(seats__user=user).defer("snapshot").order_by("-ended_at")


def fellows(user: User) -> QuerySet[User]:
    """Whom the person has finished a game with, also if they left it."""
    games = past_seats(user).order_by().values("game")
    sat = Seat.objects.filter(game__in=games).values("user")
    left = Announcement.objects.filter(game__in=games, seat__isnull=False).values("former")
    return User.objects.filter(Q(pk__in=sat) | Q(pk__in=left)).exclude(pk=user.pk).order_by("name")


def history(
    user: User,
    fellow: str = "",
    result: str = "",
    size: int | None = None,
    since: date | None = None,
    until: date | None = None,
    title: str = "",
) -> QuerySet[Seat]:
    """The person's seats in games that have ended, narrowed by the filters that are given."""
    by_result = {
        "won": Q(result__won=True),
        "lost": Q(result__won=False),
        "cancelled": Q(game__status=Game.Status.CANCELLED),
    }
    chosen = {
        "game__seats__user__code": fellow,
        "game__size": size,
        "game__ended_at__date__gte": since,
        "game__ended_at__date__lte": until,
    }
    filters = {lookup: value for lookup, value in chosen.items() if value}
    seats = past_seats(user).filter(by_result.get(result, Q()), **filters)
    return search(seats, ["game__title"], title)


def prompts_for_people() -> QuerySet[Prompt]:
    """The prompts that no bot, plan or autopilot will answer."""
    return Prompt.objects.filter(answerer=Prompt.Answerer.PERSON)


def _prompts_for(user: User | int) -> QuerySet[Prompt]:
    return prompts_for_people().filter(seat__user=user)
