from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.delivery.destinations import reach_of
from accounts.models import User
from games.selectors.mine import awaiting_games


def every_page(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"veiled": bool(request.COOKIES.get("veil"))}
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return context
    return context | {
        "awaiting": SimpleLazyObject(lambda: awaiting_games(user.pk)),
        "reach": SimpleLazyObject(lambda: reach_of(user)),
    }
