"""What happens before and after every view: stale pages, the password gate, and refusals."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from .common.errors import Refused, SignInFirst
from .common.http import is_htmx
from .links import came_by_notice
from .models import User
from .sessions import why_not_trusted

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
}
FOR_ACCOUNTS = {"account_signup", *NEEDS_PASSWORD}
# These too would give the reader of a forwarded notice a way in that lasts, or shut its owner out.
NEEDS_LASTING_SIGN_IN = {"make_account", "revoke_link", "carry_on"}


class SameReaderMiddleware(MiddlewareMixin):
    """Keeps a page that was drawn for one person from acting for another who has signed in since.

    A new CSRF token would stop it too, but `js/sign-in.js` sends the current one.
    """

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        reader = request.headers.get("Reader") or request.POST.get("reader")
        user = request.user
        if not (reader and isinstance(user, User)) or reader == user.code:
            return None
        if is_htmx(request):
            return HttpResponseClientRefresh()
        problem = _("That page was opened before %(name)s signed in here, so nothing was done.")
        return render(request, "refused.html", {"problem": problem % {"name": user}}, status=409)


class PasswordRequiredMiddleware(MiddlewareMixin):
    """Keeps guests, and people who came by a link, from what needs a stronger sign-in."""

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        user = request.user
        route = request.resolver_match
        if not isinstance(user, User) or route is None:
            return None
        name = route.view_name
        if user.is_guest and name.startswith("account_") and name in FOR_ACCOUNTS:
            return redirect("make_account")
        is_guarded = name in NEEDS_PASSWORD or route.namespace == "admin"
        if came_by_notice(request):
            is_guarded = is_guarded or name in NEEDS_LASTING_SIGN_IN
        if not (is_guarded and (problem := why_not_trusted(request))):
            return None
        messages.info(request, problem)
        if user.is_guest:
            return redirect("settings")
        return redirect_to_login(request.path if request.method == "GET" else reverse("settings"))


class RefusalMiddleware(MiddlewareMixin):
    """Answers a refusal that no view has shown, and a redirect that htmx would swallow."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInFirst):
            comes_back = request.method == "GET" and not is_htmx(request)
            return redirect_to_login(request.get_full_path() if comes_back else request.path)
        if not isinstance(error, Refused):
            return None
        return render(request, error.template, {"problem": str(error)}, status=error.status)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_htmx(request) and response.status_code == 302:
            # htmx would follow the redirect, and put the whole page inside the fragment.
            return HttpResponseClientRedirect(response["Location"])
        return response
