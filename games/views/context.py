"""The context processor for the frame of every page."""

from django.http import HttpRequest

from accounts.models import User
from games.presenters.viewer import Viewer


def viewer(request: HttpRequest) -> dict[str, Viewer]:
    # A request that is refused early has no user yet.
    user = getattr(request, "user", None)
    person = user if isinstance(user, User) else None
    return {"viewer": Viewer(person, is_veiled=bool(request.COOKIES.get("veil")))}
