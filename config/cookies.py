"""The site's cookies, which have names of their own so that no other app overwrites them."""

from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.common.http import Handler

# Earlier releases used Django's names. These are their settings' prefixes.
_FORMER_NAMES = {"SESSION": "sessionid", "CSRF": "csrftoken", "LANGUAGE": "django_language"}


class _MessageCookie(cookie.CookieStorage):
    cookie_name = "partners_messages"


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)


def adopt_former_cookies(get_response: Handler) -> Handler:
    """Carry a browser's cookies over from their former names, so that nobody is signed out.

    The former cookies are left as they are, since another app may be using them.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        adopted = _former_cookies(request)
        request.COOKIES |= {_setting(kind, "NAME"): value for kind, value in adopted.items()}
        response = get_response(request)
        for kind, value in adopted.items():
            if _setting(kind, "NAME") not in response.cookies:
                response.set_cookie(
                    _setting(kind, "NAME"),
                    value,
                    max_age=_setting(kind, "AGE"),
                    secure=_setting(kind, "SECURE"),
                    httponly=_setting(kind, "HTTPONLY"),
                    samesite=_setting(kind, "SAMESITE"),
                )
        return response

    return middleware


def renew_sign_in(get_response: Handler) -> Handler:
    """Renew a sign-in for its full length, on the person's first successful POST each day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and response.status_code < 400:
            today = timezone.now().date().isoformat()
            if request.user.is_authenticated and request.session.get("renewed") != today:
                request.session["renewed"] = today  # saving a session renews it and its cookie
        return response

    return middleware


def _former_cookies(request: HttpRequest) -> dict[str, str]:
    """The values that the browser has only under their former names."""
    found = {
        kind: request.COOKIES[name]
        for kind, name in _FORMER_NAMES.items()
        if name in request.COOKIES and _setting(kind, "NAME") not in request.COOKIES
    }
    if "SESSION" in found and not SessionStore().exists(found["SESSION"]):
        del found["SESSION"]  # another app's, or signed out
    return found


def _setting(kind: str, name: str) -> Any:
    return getattr(settings, f"{kind}_COOKIE_{name}")
