"""Reading requests, and answering them."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from accounts.models import User

Handler = Callable[[HttpRequest], HttpResponse]

_APPS = re.compile(r"; wv\)|FBAN|FBAV|FB_IAB|Instagram|Snapchat|WhatsApp|Line/")


class SignedInRequest(HttpRequest):
    user: User


def local_path(path: str | None, fallback: str) -> str:
    """The path, unless it would lead off the site."""
    safe = path and path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if path and safe else fallback


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to: a POST's, even if it has no fields, and otherwise None."""
    return request.POST if request.method == "POST" else None


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def is_in_an_app(request: HttpRequest) -> bool:
    """Whether this is a chat app's own browser, which has no push and soon forgets its cookies."""
    return bool(_APPS.search(request.headers.get("User-Agent", "")))


def ask_first(request: HttpRequest, *fields: str) -> HttpResponse:
    """Lead from a form to its "Are you sure?" by GET, so that Back can show that page again."""
    asked = {name: request.POST[name] for name in fields if name in request.POST}
    return redirect(f"{request.path}?{urlencode(asked)}")
