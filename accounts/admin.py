"""The admin's pages for the outbox and the banner."""

from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from .common.admin import GuardedAdmin, confirmed_action
from .common.errors import Refused
from .delivery import outbox
from .models import Banner, Delivery

COLUMNS = ("id", "kind", "channel", "recipient", "state", "attempts", "last_error", "created_at")


@confirmed_action("Retry")
def retry(request: HttpRequest, delivery: Delivery) -> None:
    if not outbox.retry(Delivery.objects.filter(pk=delivery.pk)):
        raise Refused("Only a pending or failed delivery can be retried.")


@admin.register(Delivery)
class DeliveryAdmin(GuardedAdmin):
    list_display = COLUMNS
    list_filter = ["state", "channel"]
    allowed_lookups = frozenset({"state__exact", "channel__exact"})
    list_select_related = ["destination__user"]
    search_fields = [
        "destination__user__name",
        "destination__user__email",
        "destination__label",
        "address",
    ]
    # `facts` is left out, since it may hold a link that signs in.
    fields = [*COLUMNS, "due_at", "sent_at"]
    actions = [retry]

    @admin.display
    def recipient(self, delivery: Delivery) -> str:
        place = delivery.destination
        if place is None:
            return delivery.address
        return f"{place.user} ({place})" if place.user else str(place)


@admin.register(Banner)
class BannerAdmin(admin.ModelAdmin):
    list_display = ["text", "until", "changed_at"]


@receiver([post_save, post_delete], sender=Banner)
def show_banner_at_once(**signal: Any) -> None:
    transaction.on_commit(Banner.forget)


# allauth's page would let an admin give a player's account another address, and so take it over.
admin.site.unregister(EmailAddress)
