"""What happens around the games' views: quiet polls, signs of life, and stray addresses."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.common.http import Handler, local_path
from accounts.models import User
from games.selectors.streams import table_versions
from games.services.table import presence

_POLL = re.compile(r"/g/([0-9a-f]+)/poll/")


def answer_quiet_polls(get_response: Handler) -> Handler:
    """Answers "nothing new" with one query, before the sign-in is looked up.

    A stranger who knows the table's address learns only that nothing has happened there.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info)
        known = request.GET.get("v")
        if poll and known and _is_still_at(poll[1], known):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_still_at(code: str, version: str) -> bool:
    try:
        return str(table_versions([code]).get(code, "")) == version
    except Error:
        return False  # the view meets the same, and answers it


# A page sends these by itself.
_NO_ACTS = {"seen", "lessons", "mark_read", "analysis"}
# These settle the seat themselves, in the same change as the act.
_SETTLED_BY_THEIR_SERVICE = {"asking", "accept_offer", "here"}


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


# The page that a form is on, by the start of the form's address. The first match counts.
_PAGES = {"/me/notices/": "notices", "/me/devices/": "notices", "/me/": "settings", "/": "home"}
# What a chat or a mail program may take along from the sentence around a link.
_PUNCTUATION = re.compile(r"[^\w/=-]{1,9}/?$")


def lead_back_from_actions(get_response: Handler) -> Handler:
    """Middleware that answers a GET of a POST-only route with the page that posts to it.

    That is where a sign-in returns to, when a button was pressed while signed out. An address
    that is not found is tried again without the punctuation at its end.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "GET" and response.status_code == 405:
            return redirect(_page_behind(request))
        if request.method == "GET" and response.status_code == 404:
            address = unquote(request.get_full_path())
            if (meant := _PUNCTUATION.sub("", address)) != address:
                return redirect(local_path(meant, "/"))
        return response

    return middleware


def _page_behind(request: HttpRequest) -> str:
    route = request.resolver_match
    if route and "code" in route.kwargs:
        return reverse("table", args=[route.kwargs["code"]])
    if route and "group_code" in route.kwargs:
        return reverse("group", args=[route.kwargs["group_code"]])
    return reverse(next(page for start, page in _PAGES.items() if request.path.startswith(start)))
