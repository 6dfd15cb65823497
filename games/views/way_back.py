"""Leading somebody back to the page that a form was on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.common.http import Handler

# By the start of a form's address. The first that fits is its page.
_PAGES = {"/me/notices/": "notices", "/me/devices/": "notices", "/me/": "settings", "/": "home"}


def lead_back_from_actions(get_response: Handler) -> Handler:
    """Middleware that answers a GET of a POST-only route with the page that posts to it.

    That is where a sign-in returns to, when a button was pressed while signed out.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "GET" and response.status_code == 405:
            return redirect(_page_behind(request))
        return response

    return middleware


def _page_behind(request: HttpRequest) -> str:
    route = request.resolver_match
    if route and "code" in route.kwargs:
        return reverse("table", args=[route.kwargs["code"]])
    if route and "group_code" in route.kwargs:
        return reverse("group", args=[route.kwargs["group_code"]])
    return reverse(next(page for start, page in _PAGES.items() if request.path.startswith(start)))
