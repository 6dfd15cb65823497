"""Letting a tab in to a stream of server-sent events."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from accounts.common.http import SignedInRequest
from games.selectors.streams import SignIn
from games.streams.listener import Listener, StreamResponse

from .visits import access_of


@require_GET
def table_events(request: HttpRequest, code: str) -> HttpResponse:
    """Follow a table, as a player or with a spectator's key."""
    game, seat, link = access_of(request, code)
    listener = Listener(
        user=request.user.pk,
        code=game.code,
        key=link.key if link else "",
        seat=seat.number if seat else None,
        version=game.version,
        sign_in=None if link else _sign_in(request),
    )
    return StreamResponse(listener)


@require_GET
@login_required
def my_events(request: SignedInRequest) -> HttpResponse:
    """Follow only how many games wait for me."""
    return StreamResponse(Listener(user=request.user.pk, sign_in=_sign_in(request)))


def _sign_in(request: HttpRequest) -> SignIn:
    session = request.session
    return SignIn(int(session[SESSION_KEY]), session.session_key or "", session[HASH_SESSION_KEY])
