"""What open streams follow and who listens, read for many of them at once."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from games.models import Game, Seat

from .my_games import prompts_for_people


class FollowedTable(NamedTuple):
    version: int
    seats: dict[int, int]  # each person's seat number, by their id


def followed_tables(codes: Collection[str]) -> dict[str, FollowedTable]:
    """The tables that still exist, by their codes."""
    versions = Game.objects.filter(code__in=codes).values_list("code", "version")
    tables = {code: FollowedTable(version, {}) for code, version in versions}
    seats = Seat.objects.filter(game__code__in=tables, user__isnull=False)
    for code, user, number in seats.values_list("game__code", "user", "number"):
        tables[code].seats[user] = number
    return tables


def waiting_counts(users: Collection[int]) -> dict[int, int]:
    """How many games wait for each person. Whoever is blocked or deleted is left out."""
    prompts = prompts_for_people().filter(seat__user__in=users)
    counts = Counter(prompts.values_list("seat__user", flat=True))
    active = User.objects.filter(pk__in=users, is_active=True)
    return {user: counts[user] for user in active.values_list("pk", flat=True)}


class SignIn(NamedTuple):
    user: int
    session: str
    proof: str  # it changes with the person's password, and when they revoke their link


def still_valid(sign_ins: Collection[SignIn]) -> set[SignIn]:
    keys = [sign_in.session for sign_in in sign_ins]
    unexpired = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = set(unexpired.values_list("pk", flat=True))
    people = User.objects.filter(pk__in=[sign_in.user for sign_in in sign_ins])
    proofs = {user.pk: user.get_session_auth_hash() for user in people.only("password", "link_key")}
    return {
        one for one in sign_ins if one.session in sessions and proofs.get(one.user) == one.proof
    }
