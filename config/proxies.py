"""Reading the visitor's address and scheme from proxy headers, any of which may be missing."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.common.http import Handler

from . import environment, mail

# The doctor sends its token in this header, and is told in the same one what the proxies said.
DOCTOR_HEADER = "X-Doctor"
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def doctors_token() -> str:
    """The token that identifies the doctor's request. It is derived from SECRET_KEY."""
    return salted_hmac(DOCTOR_HEADER, "", algorithm="sha256").hexdigest()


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
        response = get_response(request)
        token = meta.get("HTTP_X_DOCTOR")
        if token and constant_time_compare(token, doctors_token()):
            response[DOCTOR_HEADER] = urlencode({"addresses": len(addresses), "scheme": scheme})
        return response

    return middleware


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
