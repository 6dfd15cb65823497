"""The link that makes a site's first admin. The site prints it at its start, for its host."""

import hashlib
import secrets
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from .common.errors import Gone, Refused
from .guests import account_with
from .models import User

LASTS = timedelta(days=1)
_KEY = "first-admin"


def new_path() -> str | None:
    """Make the link in place of any earlier one, and give its path. None if there is an admin."""
    if _has_admin():
        return None
    token = secrets.token_urlsafe(18)
    cache.set(_KEY, _digest(token), LASTS.total_seconds())
    return reverse("first_admin", args=[token])


def require_working(token: str) -> None:
    if _has_admin() or not constant_time_compare(cache.get(_KEY, ""), _digest(token)):
        raise _ended()


@transaction.atomic
def make(token: str, address: str, password: str, **fields: str) -> User:
    """Use the link up, and make an admin: a new account, or the one that has this address."""
    require_working(token)
    account = account_with(address)
    if account and not (account.is_active and account.check_password(password)):
        raise Refused(_("That address has an account. Give its password, or use another address."))
    if not cache.delete(_KEY):
        raise _ended()
    if not account:
        return User.objects.create_superuser(address, password, **fields)
    account.is_staff = account.is_superuser = True
    account.save(update_fields=["is_staff", "is_superuser"])
    # An address that was never confirmed would keep its owner from signing in again.
    account.emailaddress_set.filter(email=address).update(verified=True)  # type: ignore[attr-defined]
    return account


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _ended() -> Gone:
    if _has_admin():
        return Gone(_("This link has ended, since the site has an admin. If that is you, sign in."))
    return Gone(_("This link has ended. Start the site again, and it prints a new one."))
