"""Where a request comes from, by the headers of proxies, any of which may be missing."""

import time
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.common.http import Handler
from games.services import address

from . import environment, mail

# The doctor sends its token in this header, and is told in the same one what the proxies said.
DOCTOR_HEADER = "X-Doctor"
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_HEALTH_CHECKS = ("/healthz", "/health")


def doctors_token() -> str:
    """The token that identifies the doctor's request. It is derived from SECRET_KEY."""
    return salted_hmac(DOCTOR_HEADER, "", algorithm="sha256").hexdigest()


def is_behind_funnel() -> bool:
    return settings.IS_ONLINE and settings.ONLINE_BY == "funnel"


def read_proxy_headers(get_response: Handler) -> Handler:
    """Settle the visitor's address and scheme, so that nothing further in need doubt them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        addresses = meta.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip().lower()
        if not settings.SENDS_MAIL and _is_from_elsewhere(request):
            mail.stop_printing()
        if settings.TRUSTED_PROXIES:
            # Each proxy adds one. With fewer than expected, the first is still a proxy's word.
            if trusted := addresses[-settings.TRUSTED_PROXIES :]:
                meta["REMOTE_ADDR"] = _ip_in(trusted[0]) or meta["REMOTE_ADDR"]
            meta["HTTP_X_FORWARDED_PROTO"] = "http" if _is_plain(request, scheme) else "https"
        token = meta.get("HTTP_X_DOCTOR")
        if request.path in _HEALTH_CHECKS and not token:
            # A platform checks under a name of its own, which the site would refuse.
            meta["HTTP_HOST"] = "localhost"
        response = get_response(request)
        if token and constant_time_compare(token, doctors_token()):
            response[DOCTOR_HEADER] = urlencode({"addresses": len(addresses), "scheme": scheme})
        return response

    return middleware


def note_visits(get_response: Handler) -> Handler:
    """Note that requests arrive from outside, which counts for more than the site's own checks."""
    if settings.LINKS_ARE_LOCAL:
        raise MiddlewareNotUsed
    next_note_at = 0.0

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal next_note_at
        if time.monotonic() >= next_note_at and _is_a_visit(request):
            next_note_at = time.monotonic() + 1
            with suppress(DatabaseError):  # the page itself will say so
                address.note_visit()
        return get_response(request)

    return middleware


def _is_a_visit(request: HttpRequest) -> bool:
    if request.path in _HEALTH_CHECKS:
        return False
    # The host's own devices come through Tailscale too, but not by Funnel.
    if is_behind_funnel():
        return "Tailscale-Funnel-Request" in request.headers
    return _is_from_elsewhere(request)


def _is_from_elsewhere(request: HttpRequest) -> bool:
    """Whether a request shows signs of another machine, such as a tunnel that no setting names."""
    name, _port = split_domain_port(request.META.get("HTTP_HOST", "localhost"))
    is_passed_on = any(header in request.headers for header in _PROXY_HEADERS)
    return is_passed_on or not all(
        map(environment.is_loopback, [name, request.META["REMOTE_ADDR"]])
    )


def _is_plain(request: HttpRequest, scheme: str) -> bool:
    """Whether the visitor surely came without TLS. A wrong yes would redirect them for ever."""
    # A proxy behind another may speak only of its own hop. Browsers keep Sec-Fetch-* for https.
    return scheme == "http" and "HTTP_SEC_FETCH_MODE" not in request.META


def _ip_in(entry: str) -> str | None:
    """Read an entry of X-Forwarded-For, which may have a port, or be a word such as `unknown`."""
    with suppress(ValueError):
        return str(ip_address(entry))
    with suppress(ValueError):
        return str(ip_address(urlsplit(f"//{entry}").hostname or ""))
    return None
