"""What happens before and after every view: the password gate, and refusals."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from .common.errors import Refused, SignInFirst
from .common.http import is_htmx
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


class PasswordRequiredMiddleware(MiddlewareMixin):
    """Keeps guests, and people who came by a personal link, from what needs a password."""

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        user = request.user
        route = request.resolver_match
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
            return redirect_to_login(
                request.path if request.method == "GET" else reverse("settings")
            )
        return None


class RefusalMiddleware(MiddlewareMixin):
    """Answers a refusal that no view has shown, and a redirect that htmx would swallow."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInFirst):
            comes_back = request.method == "GET" and not is_htmx(request)
            return redirect_to_login(request.get_full_path() if comes_back else request.path)
        if not isinstance(error, Refused):
            return None
        return render(request, "refused.html", {"problem": str(error)}, status=error.status)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_htmx(request) and response.status_code == 302:
            # htmx would follow the redirect, and put the whole page inside the fragment.
            return HttpResponseClientRedirect(response["Location"])
        return response
