"""Keeping open pages current: streams of server-sent events, and the versions of lists."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.views.decorators.http import etag, require_GET

from accounts.common.http import SignedInRequest
from games.selectors.streams import SignIn, list_versions
from games.streams.listener import Listener, Locale, StreamResponse

from .context import reader_of
from .visits import access_of


@require_GET
def table_events(request: HttpRequest, code: str) -> HttpResponse:
    """Follow a table, as a player or with a spectator's key."""
    game, seat, link = access_of(request, code)
    listener = Listener(
        _sign_in(request),
        _locale(),
        code=game.code,
        key=link.key if link else "",
        seat=seat.number if seat else None,
        version=game.version,
        moves=game.move_count,
    )
    return StreamResponse(listener)


@require_GET
@login_required
def my_events(request: SignedInRequest) -> HttpResponse:
    """Follow my games and my groups."""
    return StreamResponse(Listener(_sign_in(request), _locale()))


def _sign_in(request: HttpRequest) -> SignIn | None:
    user = reader_of(request)
    session = request.session.session_key
    return SignIn(session, user.pk, user.password, user.link_key) if user and session else None


def _locale() -> Locale:
    return Locale(translation.get_language(), timezone.get_current_timezone_name())


def _version(request: SignedInRequest, **_route: str) -> str:
    # It is read before the page is, so that a change in between is not missed.
    version = list_versions([request.user.pk])[request.user.pk]
    request.list_version = version  # type: ignore[attr-defined]
    return version


# Gives the page its version, and answers 304 to one that has it already.
live_list = etag(_version)
