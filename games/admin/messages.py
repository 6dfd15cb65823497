"""The admin's page for reported messages."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from accounts.common.admin import GuardedAdmin, confirmed_action
from accounts.common.errors import AlreadySo, NotAllowed
from accounts.common.http import SignedInRequest
from games.models import Message
from games.services.people import account
from games.services.table import chat

from .people import check_rank


@confirmed_action("Hide the message")
def hide(request: HttpRequest, message: Message) -> None:
    chat.hide(message)


@confirmed_action("Hide the message, and block its writer")
def hide_and_block(request: SignedInRequest, message: Message) -> str:
    if not request.user.has_perm("accounts.block_user"):
        raise NotAllowed("You may not block people.")
    if not message.author:
        chat.hide(message)
        return "hidden, and its writer has no account any more"
    check_rank(request, message.author)
    account.block(message.author)
    with suppress(AlreadySo):
        chat.hide(message)
    return "hidden, and its writer is blocked"


@confirmed_action("Dismiss the reports")
def dismiss(request: HttpRequest, message: Message) -> None:
    chat.dismiss_reports(message)


class OpenFilter(admin.SimpleListFilter):
    title = "reports"
    parameter_name = "open"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Not handled yet")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(open_reports__gt=0) if self.value() else queryset


@admin.register(Message)
class MessageAdmin(GuardedAdmin):
    """The page for reported messages. The rest of a table's chat stays private."""

    list_display = fields = ("text", "author", "game", "said_at", "hidden", "open_reports")
    list_filter = [OpenFilter, "hidden"]
    allowed_lookups = frozenset({"open", "hidden__exact"})
    list_select_related = ["author", "game"]
    search_fields = ["text", "author__name"]
    actions = [hide, hide_and_block, dismiss]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        reported = super().get_queryset(request).filter(reports__isnull=False)
        return reported.annotate(open_reports=Count("reports", filter=Q(reports__handled=False)))

    @admin.display
    def open_reports(self, message: Any) -> int:
        return message.open_reports
