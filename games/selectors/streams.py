"""What open streams follow and who listens, read for many of them at once."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple
from zlib import crc32

from django.contrib.sessions.models import Session
from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.models import User
from games.models import Game, Member, Seat

from .groups import OPEN
from .my_games import prompts_for_people


def table_versions(codes: Collection[str]) -> dict[str, int]:
    """The version of each table that still exists."""
    return dict(Game.objects.filter(code__in=codes).order_by().values_list("code", "version"))


def seats_at(codes: Collection[str]) -> dict[tuple[str, int | None], int]:
    """The number of each person's seat, by the table's code and their id."""
    seats = Seat.objects.filter(game__code__in=codes, user__isnull=False).order_by()
    rows = seats.values_list("game__code", "user", "number")
    return {(code, user): number for code, user, number in rows}


def list_versions(users: Collection[int]) -> dict[int, str]:
    """For each person, a version that changes whenever one of their games or groups does."""
    seats = Seat.objects.filter(user__in=users).order_by()
    games = seats.values_list("user").annotate(count=Count("pk"), sum=Sum("game__version"))
    places = Member.objects.filter(user__in=users, status=Member.Status.ACTIVE).order_by("pk")
    is_open = Q(group__games__status__in=OPEN)
    groups = places.values_list("user", "group__version").annotate(
        count=Count("group__games", filter=is_open),
        sum=Sum("group__games__version", filter=is_open),
    )
    counts = defaultdict(list)
    for user, *counted in (*games, *groups):
        counts[user].append(counted)
    return {user: f"{crc32(repr(counts[user]).encode()):x}" for user in users}


def waiting_counts(users: Collection[int]) -> Counter[int]:
    """How many games wait for each person."""
    prompts = prompts_for_people().filter(seat__user__in=users).order_by()
    return Counter(prompts.values_list("seat__user", flat=True))


class SignIn(NamedTuple):
    """A session, with what its person's row held when it was let in."""

    session: str
    user: int
    password: str
    link_key: str  # it changes when they revoke their link


def still_valid(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that have not ended, by a sign-out, a new password or link, a block or a deletion."""
    keys = [sign_in.session for sign_in in sign_ins]
    unexpired = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = set(unexpired.values_list("pk", flat=True))
    active = User.objects.filter(pk__in=[sign_in.user for sign_in in sign_ins], is_active=True)
    people = set(active.order_by().values_list("pk", "password", "link_key"))
    return {one for one in sign_ins if one.session in sessions and one[1:] in people}
