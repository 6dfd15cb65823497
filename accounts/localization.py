"""The reader's language and time zone."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from .common.http import Handler
from .models import User

_AREAS = "(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/"


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


@cache
def places() -> list[str]:
    """The time zones that are named for a place, which are those that people look for."""
    return [zone for zone in time_zones() if re.match(_AREAS, zone)]


def browser_zone(request: HttpRequest) -> str:
    """The time zone that the page's script has put in a cookie, if it is a real one."""
    zone = unquote(request.COOKIES.get("zone", ""))
    return zone if zone and zone in time_zones() else ""


def in_each_language(write: Callable[[], str]) -> list[str]:
    """A text in each of the site's languages, for knowing it again once it has been stored."""
    texts = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts.append(write())
    return texts


def activate_language_and_zone(get_response: Handler) -> Handler:
    """Middleware that gives each reader their own language and time zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if isinstance(user := request.user, User):
            _remember_device(request, user)
            language = user.language or _device_language(request)
            zone = str(user.zone)
        else:
            language = browser_language(request)
            zone = settings.TIME_ZONE
        # The stored zone is for notices and quiet hours. A page goes by where its reader is now.
        timezone.activate(browser_zone(request) or zone)
        if request.path.startswith("/admin/"):
            language = "en"  # its own texts are English, and Django's would not be
        translation.activate(language)
        response = get_response(request)
        response["Content-Language"] = language
        return response

    return middleware


def browser_language(request: HttpRequest) -> str:
    """The language that was chosen on this browser, or else the one that it asks for."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else _device_language(request)


def _device_language(request: HttpRequest) -> str:
    """The language that the browser asks for, with `no` and `nn` read as Norwegian."""
    asked = request.headers.get("Accept-Language", "")
    header_alone = HttpRequest()
    header_alone.META["HTTP_ACCEPT_LANGUAGE"] = re.sub(r"(?i)(?<![\w-])n[on]\b", "nb", asked)
    return translation.get_language_from_request(header_alone)


def _remember_device(request: HttpRequest, user: User) -> None:
    """Store what notices need to know of the person's device, since they are written without it.

    Only a POST saves it, so that reading takes no lock and idle devices don't overwrite it.
    """
    found = {"time_zone": user.time_zone or browser_zone(request)}
    acts = request.method == "POST"
    if acts and "Accept-Language" in request.headers:
        found["device_language"] = _device_language(request)
    changed = {name: value for name, value in found.items() if getattr(user, name) != value}
    for name, value in changed.items():
        setattr(user, name, value)
    if acts and changed:
        User.objects.filter(pk=user.pk).update(**changed)
