import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def guard_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        # Pages hold hands, so no cache may keep them.
        response.setdefault("Cache-Control", "no-store")
        response["Vary"] = "Accept-Language, Cookie, HX-Request"
        return response

    return middleware


def limit_requests(get_response: Handler) -> Handler:
    """Refuse what is too large before reading it, and what no database could look up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        upload = request.path.startswith("/admin/")
        limit = settings.MAX_UPLOAD_BYTES if upload else settings.MAX_FORM_BYTES
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return _plain(f"That is too large. The limit is {limit // 1000} kB.", 413)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _plain("That address holds a null character.", 400)
        return get_response(request)

    return middleware


class DatabaseOutageMiddleware(MiddlewareMixin):
    """A database that is restarting gives "try again", not a server error."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.warning("The database did not answer: %s", error)
        connection.close()
        response = _plain(_("The site is busy or restarting. Try again in a moment."), 503)
        response["Retry-After"] = "2"
        return response


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
