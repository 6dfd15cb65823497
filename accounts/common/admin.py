"""What every admin page of this site has in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.db import DataError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from .errors import Refused
from .search import search

MOST_AT_ONCE = 500


class GuardedAdmin(admin.ModelAdmin):
    """A read-only admin page. Things change through actions, which call the site's own services."""

    list_per_page = 20
    # Django lets the address bar filter on any field, which would give secrets away bit by bit.
    allowed_lookups: frozenset[str] = frozenset()

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        return lookup in self.allowed_lookups

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except (OverflowError, DataError) as error:
            raise IncorrectLookupParameters from error

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        return search(queryset, self.search_fields, search_term.replace('"', "")), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")


def confirmed_action(
    description: str, form_class: type[forms.Form] = forms.Form
) -> Callable[[Callable[..., str | None]], Any]:
    """Make an admin action from a function of one object. It asks first, and is logged for each."""

    def decorate(act: Callable[..., str | None]) -> Any:
        @admin.action(description=description, permissions=["act"])
        @wraps(act)
        def action(
            page: GuardedAdmin, request: HttpRequest, chosen: QuerySet
        ) -> HttpResponse | None:
            objects = list(chosen[: MOST_AT_ONCE + 1])
            if len(objects) > MOST_AT_ONCE:
                page.message_user(request, f"Choose at most {MOST_AT_ONCE}.", messages.ERROR)
                return None
            form = form_class(request.POST if "confirmed" in request.POST else None)
            if not form.is_valid():
                context = page.admin_site.each_context(request) | {
                    "title": f"{description}?",
                    "opts": page.opts,
                    "objects": objects,
                    "form": form,
                    "action": act.__name__,
                }
                return TemplateResponse(request, "admin/confirm_action.html", context)
            for target in objects:
                try:
                    with transaction.atomic():
                        outcome = act(request, target, **form.cleaned_data) or "done"
                        page.log_change(request, target, f"{description}: {outcome}")
                    page.message_user(request, f"{target}: {outcome}.")
                except Refused as refusal:
                    page.message_user(request, f"{target}: {refusal}", messages.ERROR)
            return None

        return action

    return decorate
