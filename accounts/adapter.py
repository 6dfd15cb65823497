"""How django-allauth fits this site: guests, personal links and the outbox."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from . import links, sessions
from .delivery import destinations, letters
from .guests import account_with, guests_reached_at
from .links import absolute
from .localization import browser_zone
from .models import User


class AccountAdapter(DefaultAccountAdapter):
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user.name = form.cleaned_data["name"]
        user.language = get_language()
        user.time_zone = browser_zone(request)
        return super().save_user(request, user, form, commit)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if confirmed := super().confirm_email(request, email_address):
            destinations.set_mailbox(email_address.user, email_address.email, confirmed=True)
        return confirmed

    def get_email_verification_redirect_url(self, email_address: EmailAddress) -> str:
        if self.request.user != email_address.user:
            return reverse("account_login")
        return super().get_email_verification_redirect_url(email_address)

    def login(self, request: HttpRequest, user: User) -> None:
        is_new = user.last_login is None
        sessions.sign_in(request, user)
        # Whoever has proved that they read this address could have those guests' links mailed.
        if is_new and EmailAddress.objects.is_verified(user.email):
            sessions.offer_games_of(request, guests_reached_at(user.email or ""))

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response = super().post_login(request, user, **options)
        response["Location"] = sessions.by_way_of_offer(request, response["Location"])
        return response

    def logout(self, request: HttpRequest) -> None:
        """Sign the person out, but only if they asked to on the sign-out page.

        allauth also calls this when another account's reset or confirmation is merely opened.
        Whoever is here then stays, until somebody really signs in.
        """
        if request.resolver_match and request.resolver_match.view_name == "account_logout":
            sessions.sign_out(request)
            messages.success(request, _("You are signed out."))

    def set_password(self, user: User, password: str) -> None:
        """Set the password, and revoke the personal link so that others are shut out."""
        links.revoke(user, spared_device=self.request.session.get(destinations.THIS_DEVICE, 0))
        super().set_password(user, password)
        news = _("Your old personal link is dead, and other devices must turn on push again.")
        messages.info(self.request, news)

    def is_safe_url(self, url: str) -> bool:
        # allauth would trust every name in ALLOWED_HOSTS, which may be "*".
        return url_has_allowed_host_and_scheme(url, {self.request.get_host()})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Send allauth's mail through the outbox, with links that ignore the Host header."""
        if url := context.get("activate_url"):
            subject = _("Confirm your address for Secret Partners")
            button = _("Confirm my address")
            line = _("Confirm this address to use it for your account.")
        elif template_prefix.endswith("password_reset_key"):
            url = context["password_reset_url"]
            subject = _("Reset your Secret Partners password")
            button = _("Choose a password")
            line = _("Somebody asked for a new password for your account.")
        elif template_prefix.endswith("account_already_exists"):
            url = reverse("account_reset_password")
            subject = _("You already have a Secret Partners account")
            button = _("Choose a password")
            line = _("Sign in as before, or choose a new password if you have forgotten it.")
        else:
            return super().send_mail(template_prefix, email, context)
        link = absolute(urlsplit(url).path)
        # Resets are counted apart, or a stranger could use up the limit and so block them.
        purpose = "reset" if "password_reset_url" in context else ""
        person = context.get("user") or account_with(email)
        letters.send_letter(person, email, subject, line, url=link, button=button, purpose=purpose)
        return None
