"""Leading somebody back to the page that a form was on, or that a link was meant for."""

import re
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.common.http import Handler, local_path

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
