"""The link that stops a person's mail."""

from django.core import signing
from django.urls import reverse

from accounts.links import absolute
from accounts.models import User


def unsubscribe_url(user: User) -> str:
    """The person's link for stopping mail. It signs nobody in, and outlives a revoked link."""
    return absolute(reverse("unsubscribe", args=[_signer().sign(user.code)]))


def owner_of(token: str) -> User | None:
    try:
        return User.objects.filter(code=_signer().unsign(token)).first()
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(salt="accounts.unsubscribe", sep=".")
