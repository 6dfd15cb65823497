"""Taking whatever a player does at a table as a sign that they are back."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User
from games.services.table import presence

# A page sends these by itself.
_NO_ACTS = {"seen", "lessons", "mark_read", "analysis"}
# These settle the seat themselves, in the same change as the act.
_SETTLED_BY_THEIR_SERVICE = {"asking", "accept_offer", "keep_open", "answer_roll_call"}


class NoteActsMiddleware(MiddlewareMixin):
    """Gives a seat back to a player who had missed their turns, before their form is handled."""

    def process_view(
        self,
        request: HttpRequest,
        view: Callable[..., HttpResponse],
        args: tuple[Any, ...],
        route: dict[str, Any],
    ) -> None:
        if request.method != "POST" or "code" not in route or not isinstance(request.user, User):
            return
        assert request.resolver_match
        if request.resolver_match.url_name not in _NO_ACTS | _SETTLED_BY_THEIR_SERVICE:
            presence.note_act(route["code"], request.user)
