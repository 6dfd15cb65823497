"""One person's games."""

from collections.abc import Collection
from datetime import date

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.common.search import search
from accounts.models import User
from games.models import Announcement, Credit, Game, Member, Prompt, Seat

from .standings import WON, credits_of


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


def seat_numbers(user: User, games: Collection[int]) -> dict[int, int]:
    """The seat that the person is credited with in each of these games, or else ended it in."""
    sat = user.seats.filter(game__in=games).values_list("game", "number")
    credited = credits_of(user).filter(game__in=games).values_list("game", "seat")
    return dict(sat) | dict(credited)


def prompts_for_people() -> QuerySet[Prompt]:
    """The prompts that no bot, plan or autopilot will answer."""
    return Prompt.objects.filter(answerer=Prompt.Answerer.PERSON)


def _prompts_for(user: User | int) -> QuerySet[Prompt]:
    return prompts_for_people().filter(seat__user=user)
