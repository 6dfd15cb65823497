"""Whether the sign-ins that open streams began with still hold."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User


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
