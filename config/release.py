"""Which release's scripts and styles the site serves, and renewing the pages that have others."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from accounts.common.http import Handler


def release() -> str:
    """A name that changes whenever any static file does."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def renew_old_pages(get_response: Handler) -> Handler:
    """Have a page load itself again when its script asks for markup that it was not made for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_from_script = request.method == "GET" and "Reader" in request.headers
        if is_from_script and request.headers.get("Release") != release():
            response = HttpResponseClientRefresh()
            response["Cache-Control"] = "no-store"
            return response
        return get_response(request)

    return middleware
