"""The admin site itself: its front page and its sign-in."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from games.presenters.health import refusals_in_words, site_health
from games.selectors.overview import site_overview


class AdminSite(admin.AdminSite):
    site_header = site_title = "Secret Partners"
    index_title = "Overview"
    index_template = "admin/overview.html"

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        if not request.user.has_perm("games.view_game"):
            return super().index(request)
        context: dict[str, Any] = {"overview": site_overview(), "health": site_health()}
        if request.user.has_perm("accounts.view_delivery"):
            context["refusals"] = refusals_in_words()
        return super().index(request, context)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Send admins through the site's own sign-in, which is rate-limited."""
        return secure_admin_login(super().login)(request, extra_context)
