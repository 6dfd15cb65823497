"""Middleware that sets protective headers, and refuses oversized, malformed or stray requests."""

from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_noop

from accounts.common.http import Handler
from accounts.localization import browser_language

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_TOO_LARGE = gettext_noop("That is too large. The limit is %(n)d kB.")
_NULL = gettext_noop("That address holds a null character.")
# For whoever runs the site, so in the language of its manual.
_OTHER_NAME = (
    "This site does not answer to the name in the Host header. "
    "Set SITE_URL to the address that players use, and make the proxy pass Host on."
)


def guard_pages(get_response: Handler) -> Handler:
    """Give every response a content security policy, and headers that keep it from caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        # Pages hold hands, so no cache may keep them.
        response.setdefault("Cache-Control", "no-store")
        response["Vary"] = "Accept-Language, Cookie, HX-Request"
        return response

    return middleware


class BodyLimit(NamedTuple):
    size: int
    seconds: float


def body_limit(path: str) -> BodyLimit:
    """How large a request's body may be, and how long it may take. Only the admin has uploads."""
    if path.startswith("/admin/"):
        return BodyLimit(settings.MAX_UPLOAD_BYTES, settings.MAX_UPLOAD_SECONDS)
    return BodyLimit(settings.MAX_FORM_BYTES, settings.MAX_FORM_SECONDS)


def limit_requests(get_response: Handler) -> Handler:
    """Refuse what is meant for another site, is too large, or no database could look up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            return HttpResponse(_OTHER_NAME, status=400, content_type="text/plain")
        limit = body_limit(request.path).size
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return _plain_refusal(request, _TOO_LARGE, 413, n=limit // 1000)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _plain_refusal(request, _NULL, 400)
        return get_response(request)

    return middleware


def _plain_refusal(request: HttpRequest, refusal: str, status: int, **values: int) -> HttpResponse:
    with translation.override(browser_language(request)):
        text = translation.gettext(refusal) % values
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
