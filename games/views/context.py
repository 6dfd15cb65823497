"""Whoever is looking at a page: the context processor, and what their browser has chosen."""

from weakref import WeakKeyDictionary

from django.http import HttpRequest

from accounts.models import User
from games.presenters.viewer import Viewer

_DISMISSED = "dismissed_hints"
# One for each request, so that a view and its template share the queries.
_viewers: WeakKeyDictionary[HttpRequest, Viewer] = WeakKeyDictionary()


def viewer(request: HttpRequest) -> dict[str, Viewer]:
    return {"viewer": _viewers.get(request) or viewer_of(request)}


def viewer_of(request: HttpRequest) -> Viewer:
    # A request that is refused early has neither user nor session yet.
    user = getattr(request, "user", None)
    person = user if isinstance(user, User) else None
    _viewers[request] = Viewer(
        person,
        is_veiled=bool(request.COOKIES.get("veil")),
        dismissed=getattr(request, "session", {}).get(_DISMISSED, {}),
    )
    return _viewers[request]


def remember_dismissal(request: HttpRequest, kind: str, occasion: str) -> None:
    request.session[_DISMISSED] = {**request.session.get(_DISMISSED, {}), kind: occasion}
