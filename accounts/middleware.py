import re
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from .errors import Refused, SignInFirst
from .http import Handler, is_htmx
from .links import came_by_link
from .models import User

# Routes that change how an account signs in or is reached, or that end it.
NEEDS_PASSWORD = {
    "account_email",
    "account_change_password",
    "account_set_password",
    "account_reauthenticate",
    "account_request_reauthentication_code",
    "account_confirm_reauthentication_code",
    "set_mailbox",
    "delete_account",
    "bring_games",
}


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


def browser_zone(request: HttpRequest) -> str:
    zone = unquote(request.COOKIES.get("zone", ""))
    return zone if zone and zone in time_zones() else ""


def speak_to_reader(get_response: Handler) -> Handler:
    """Each reader gets their own language and time zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user if isinstance(request.user, User) else None
        if user and not user.time_zone and (zone := browser_zone(request)):
            user.time_zone = zone
            user.save(update_fields=["time_zone"])
        language = (user and user.language) or _browser_language(request)
        translation.activate(language)
        timezone.activate(user.zone if user else browser_zone(request) or settings.TIME_ZONE)
        response = get_response(request)
        response["Content-Language"] = language
        if is_htmx(request) and response.status_code == 302:
            # htmx would follow the redirect, and put the whole page inside the fragment.
            return HttpResponseClientRedirect(response["Location"])
        return response

    return middleware


def _browser_language(request: HttpRequest) -> str:
    asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    request.META["HTTP_ACCEPT_LANGUAGE"] = re.sub(r"(?i)(?<![\w-])n[on]\b", "nb", asked)
    return translation.get_language_from_request(request)


class GateMiddleware(MiddlewareMixin):
    """Keeps personal links to their place, and shows a refusal that no view has shown."""

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        user, route = request.user, request.resolver_match
        if not isinstance(user, User) or route is None:
            return None
        if user.is_guest:
            for_accounts = route.view_name in {"account_signup", *NEEDS_PASSWORD}
            if for_accounts and route.view_name.startswith("account_"):
                return redirect("make_account")
        elif came_by_link(request) and (
            route.view_name in NEEDS_PASSWORD or route.namespace == "admin"
        ):
            messages.info(request, _("You came by a personal link. This needs your password."))
            return redirect_to_login(request.path if request.method == "GET" else "/me/")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInFirst):
            return redirect_to_login(request.path)
        if not isinstance(error, Refused):
            return None
        return render(request, "refused.html", {"problem": str(error)}, status=error.status)
