"""The admin's page for people."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.common.admin import GuardedAdmin, confirmed_action
from accounts.common.errors import NotAllowed, Refused
from accounts.common.http import SignedInRequest
from accounts.common.search import search
from accounts.delivery import destinations, letters
from accounts.delivery.reach import reach_of
from accounts.links import personal_link
from accounts.models import Delivery, Destination, User
from games.services.people import account

LATEST_TABLES = 10


@confirmed_action("Block: sign out, and give their seats to bots")
def block(request: SignedInRequest, user: User) -> None:
    check_rank(request, user)
    if not user.is_active:
        raise Refused("They are blocked already.")
    account.block(user)


@confirmed_action("Unblock")
def unblock(request: SignedInRequest, user: User) -> None:
    check_rank(request, user)
    if not User.objects.filter(pk=user.pk, is_active=False).update(is_active=True):
        raise Refused("They are not blocked.")


@confirmed_action("Mail them their personal link")
def send_link(request: HttpRequest, user: User) -> str:
    if not settings.SENDS_MAIL:
        raise Refused("This site sends no mail yet. Set EMAIL_URL first.")
    mailbox = destinations.mailbox(user)
    if not (user.is_active and mailbox and mailbox.works):
        raise Refused("They have no confirmed address that takes mail, or are blocked.")
    with translation.override(user.notice_language or settings.LANGUAGE_CODE):
        is_queued = letters.send_letter(
            user,
            mailbox,
            _("Your personal link"),
            _("An admin has sent you this, to help you back to your games."),
            url=personal_link(user),
            button=_("Open my games"),
            purpose="link",
        )
    if not is_queued:
        raise Refused("That address has had several links lately. Try again later.")
    return "their link is on its way"


def check_rank(request: SignedInRequest, user: User) -> None:
    if user == request.user or (user.is_staff and not request.user.is_superuser):
        raise NotAllowed("You can't do that to yourself, and only a superuser can to an admin.")


@admin.register(User)
class UserAdmin(GuardedAdmin):
    """People, without editable addresses or passwords: those would be a way into a seat."""

    list_display = ["name", "email", "is_active", "is_staff", "joined_at", "last_login"]
    list_filter = ["is_active", "is_staff", ("email", admin.EmptyFieldListFilter), "joined_at"]
    allowed_lookups = frozenset(
        {"is_active__exact", "is_staff__exact", "email__isempty", "joined_at__gte", "joined_at__lt"}
    )
    search_fields = ["name", "email"]
    readonly_fields = [
        *("id", "name", "email", "is_active", "joined_at", "last_login"),
        *("notices", "tables", "games"),
    ]
    fields = [*readonly_fields, "is_staff", "is_superuser", "groups", "user_permissions"]
    filter_horizontal = ["groups", "user_permissions"]
    actions = [send_link, block, unblock]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Let only a superuser change a person's rights, and never a guest's."""
        return bool(getattr(request.user, "is_superuser", False)) and not (obj and obj.is_guest)

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.block_user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        """Search by the address for notices too, which is all that a guest has."""
        mailboxes = search(Destination.objects.filter(channel="email"), ["address"], search_term)
        found, repeats = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(pk__in=mailboxes.values("user")), repeats

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "user_permissions":
            kwargs["queryset"] = db_field.related_model.objects.select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    @admin.display(description="how they are reached")
    def notices(self, user: User) -> str:
        failures = Delivery.objects.filter(destination__user=user).exclude(last_error="")
        context = {"reach": reach_of(user), "last_failure": failures.order_by("pk").last()}
        return render_to_string("admin/person_notices.html", context)

    @admin.display(description="latest tables")
    def tables(self, user: User) -> str:
        seats = user.seats.select_related("game").order_by("-game__created_at")
        context = {"seats": seats.prefetch_related("game__seats")[:LATEST_TABLES]}
        return render_to_string("admin/person_tables.html", context)

    @admin.display
    def games(self, user: User) -> str:
        listing = reverse("admin:games_game_changelist")
        return format_html(
            '<a href="{}?seats__user={}">{}</a>', listing, user.pk, user.seats.count()
        )
