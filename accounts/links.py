"""Ways to sign in without a password: personal links, and short codes to type."""

import hashlib
import re

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from .models import Channel, User
from .models.user import new_key

BY_LINK = "by_link"
CODE_MINUTES = 10


def absolute(path: str) -> str:
    return settings.SITE_URL + path


def personal_link(user: User, path: str = "/") -> str:
    return absolute(reverse("personal_link", args=[token_of(user)]) + path.lstrip("/"))


def owner_of_link(token: str) -> User | None:
    user = _owner(token)
    return user if user and user.is_active else None


def owner_is_blocked(token: str) -> bool:
    user = _owner(token)
    return bool(user and not user.is_active)


def _owner(token: str) -> User | None:
    user = User.objects.filter(code=token.partition("-")[0]).first()
    return user if user and constant_time_compare(token, token_of(user)) else None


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


def new_code(user: User) -> str:
    """Make a code that signs this person in once, on another device."""
    code = get_random_string(8, "ABCDEFGHJKMNPQRSTUVWXYZ23456789")
    cache.set(_code_key(code), token_of(user), CODE_MINUTES * 60)
    return f"{code[:4]} {code[4:]}"


def redeem_code(code: str) -> User | None:
    """Use a typed code up, and give its owner."""
    token = cache.get(_code_key(code))
    return owner_of_link(token) if token and cache.delete(_code_key(code)) else None


def _code_key(code: str) -> str:
    return "code:" + hashlib.sha256(re.sub(r"[\s-]", "", code).upper().encode()).hexdigest()


def token_of(user: User) -> str:
    """The secret part of a person's link, which changes when they revoke it."""
    proof = salted_hmac("accounts.link", user.code + user.link_key, algorithm="sha256")
    return f"{user.code}-{proof.hexdigest()[:32]}"
