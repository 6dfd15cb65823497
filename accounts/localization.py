"""The reader's language and time zone."""

import re
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from .common.http import Handler
from .models import User


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


def browser_zone(request: HttpRequest) -> str:
    """The time zone that the page's script has put in a cookie, if it is a real one."""
    zone = unquote(request.COOKIES.get("zone", ""))
    return zone if zone and zone in time_zones() else ""


def activate_language_and_zone(get_response: Handler) -> Handler:
    """Middleware that gives each reader their own language and time zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user if isinstance(request.user, User) else None
        if user and not user.time_zone and (zone := browser_zone(request)):
            user.time_zone = zone
            user.save(update_fields=["time_zone"])
        language = (user and user.language) or browser_language(request)
        if request.path.startswith("/admin/"):
            language = "en"  # its own texts are English, and Django's would not be
        translation.activate(language)
        timezone.activate(user.zone if user else browser_zone(request) or settings.TIME_ZONE)
        response = get_response(request)
        response["Content-Language"] = language
        return response

    return middleware


def browser_language(request: HttpRequest) -> str:
    """The language that the browser asks for, with `no` and `nn` read as Norwegian."""
    asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    request.META["HTTP_ACCEPT_LANGUAGE"] = re.sub(r"(?i)(?<![\w-])n[on]\b", "nb", asked)
    return translation.get_language_from_request(request)
