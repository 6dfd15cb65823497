"""Ways to sign in without a password: personal links, the links in notices, and codes to type.

A personal link lasts until it is revoked. A notice is easily forwarded, so its link ends after two
weeks, and so does the sign-in that it gives.
"""

import hashlib
import re
import time
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from .models import Channel, User
from .models.user import new_key

# The session's keys for whether it was made without a password, and for when its link ends.
BY_LINK = "by_link"
LINK_ENDS = "link_ends"
NOTICE_LINK_LASTS = timedelta(weeks=2)
CODE_MINUTES = 10


class SignInLink(NamedTuple):
    """A genuine link: whose it is, and the Unix time at which it ends, if it does."""

    owner: User
    ends: int | None = None

    @property
    def has_ended(self) -> bool:
        return self.ends is not None and self.ends <= time.time()

    @property
    def works(self) -> bool:
        return self.owner.is_active and not self.has_ended


def absolute(path: str) -> str:
    return settings.SITE_URL + path


def personal_link(user: User, path: str = "/") -> str:
    """The sign-in link that lasts until revoked. Give it only to somebody who asked for it."""
    return _address_of(token_of(user), path)


def notice_link(user: User, path: str = "/") -> str:
    ends = int(time.time() + NOTICE_LINK_LASTS.total_seconds())
    return _address_of(token_of(user, ends), path)


def token_of(user: User, ends: int | None = None) -> str:
    """The secret part of a link. It changes on revoking, and its signature covers `ends`."""
    end = "" if ends is None else f"-{ends}"
    proof = salted_hmac("accounts.link", user.code + user.link_key + end, algorithm="sha256")
    return f"{user.code}-{proof.hexdigest()[:32]}{end}"


def read_link(token: str) -> SignInLink | None:
    """The link that has this token, unless it is revoked or damaged. It may not work any more."""
    parts = re.fullmatch(r"(\w+)-\w+(?:-([0-9]{1,12}))?", token)
    if not (parts and (user := User.objects.filter(code=parts[1]).first())):
        return None
    ends = int(parts[2]) if parts[2] else None
    return SignInLink(user, ends) if constant_time_compare(token, token_of(user, ends)) else None


@transaction.atomic
def revoke(user: User, spared_device: int = 0) -> None:
    """Kill the personal link, the sign-ins, and all that could be used to get the next link."""
    user.link_key = new_key()
    User.objects.filter(pk=user.pk).update(link_key=user.link_key)
    doubtful = user.destinations.filter(Q(channel=Channel.PUSH) | Q(confirmed=False))
    doubtful.exclude(pk=spared_device).delete()


def came_by_link(request: HttpRequest) -> bool:
    """Whether this sign-in was by link or code, so that it can play but not manage the account."""
    return bool(request.session.get(BY_LINK))


def came_by_notice(request: HttpRequest) -> bool:
    """Whether this sign-in came from a notice's link, and so may gain no lasting access."""
    return bool(request.session.get(LINK_ENDS))


def new_code(user: User, ends: int | None = None) -> str:
    """Make a code that signs this person in once on another device, and until `ends` if given."""
    code = get_random_string(8, "ABCDEFGHJKMNPQRSTUVWXYZ23456789")
    cache.set(_code_key(code), token_of(user, ends), CODE_MINUTES * 60)
    return f"{code[:4]} {code[4:]}"


def redeem_code(code: str) -> SignInLink | None:
    """Use a typed code up, and give the link that it stands for."""
    token = cache.get(_code_key(code))
    link = read_link(token) if token and cache.delete(_code_key(code)) else None
    return link if link and link.works else None


def _code_key(code: str) -> str:
    return "code:" + hashlib.sha256(re.sub(r"[\s-]", "", code).upper().encode()).hexdigest()


def _address_of(token: str, path: str) -> str:
    return absolute(reverse("personal_link", args=[token]) + path.lstrip("/"))
