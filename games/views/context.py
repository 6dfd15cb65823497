from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.destinations import Reach
from accounts.models import User
from games.selectors.mine import awaiting


def every_page(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {}
    return {
        "awaiting": SimpleLazyObject(lambda: list(awaiting(user).values_list("game", flat=True))),
        "reach": SimpleLazyObject(lambda: Reach(user, list(user.destinations.all()))),
    }
