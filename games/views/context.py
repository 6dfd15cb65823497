"""Whoever is looking at a page: the context processor, and what their browser has chosen."""

from django.http import HttpRequest

from accounts.common.http import is_in_an_app
from accounts.links import came_by_notice
from accounts.models import User
from games.presenters.viewer import Viewer

_DISMISSED = "dismissed_hints"


def viewer(request: HttpRequest) -> dict[str, Viewer]:
    return {"viewer": getattr(request, "viewer", None) or viewer_of(request)}


def viewer_of(request: HttpRequest, waiting: int | None = None, reachable: bool = False) -> Viewer:
    """The request's viewer, with what their page says that it knows of them."""
    in_an_app = is_in_an_app(request)
    looking = Viewer(
        reader_of(request),
        is_veiled=bool(request.COOKIES.get("veil")),
        dismissed=getattr(request, "session", {}).get(_DISMISSED, {}),
        known_count=waiting,
        is_known_reachable=reachable,
        is_in_an_app=in_an_app,
        may_leave_the_app=in_an_app and hasattr(request, "session") and not came_by_notice(request),
    )
    # Kept on the request, so that a view and its template share the queries.
    request.viewer = looking  # type: ignore[attr-defined]
    return looking


def reader_of(request: HttpRequest) -> User | None:
    """Whoever is signed in. A request that is refused early has neither user nor session yet."""
    user = getattr(request, "user", None)
    return user if isinstance(user, User) else None


def remember_dismissal(request: HttpRequest, kind: str, occasion: str) -> None:
    request.session[_DISMISSED] = {**request.session.get(_DISMISSED, {}), kind: occasion}
