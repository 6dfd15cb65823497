"""Putting notices in the outbox, in the transaction of whatever they tell of."""

from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from accounts.common.wake import wake
from accounts.models import Channel, Delivery, Destination
from accounts.prepared import prepared

from .notice import Notice

# A composer answers None when there is no longer anything to say.
Composer = Callable[[Delivery], Notice | None]
COMPOSERS: dict[str, Composer] = {}


def composes(*kinds: str) -> Callable[[Composer], Composer]:
    def register(composer: Composer) -> Composer:
        COMPOSERS.update(dict.fromkeys(kinds, composer))
        return composer

    return register


def draft(
    destination: Destination, kind: str, about: str = "", topic: str = "", **facts: Any
) -> Delivery:
    """A destination gets one notice of a kind about the same thing."""
    waits = topic and destination.channel != Channel.PUSH
    ready_at = timezone.now() + timedelta(seconds=settings.NOTICE_DELAY if waits else 0)
    return Delivery(
        destination=destination if destination.pk else None,
        address="" if destination.pk else destination.address,
        channel=destination.channel,
        topic=topic,
        kind=kind,
        about=about or uuid4().hex,
        facts=facts,
        ready_at=ready_at,
        due_at=ready_at,
    )


def post(deliveries: Sequence[Delivery]) -> None:
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    now = timezone.now()
    for channel in {delivery.channel for delivery in deliveries if delivery.due_at <= now}:
        wake("accounts.deliver", channel)


def destinations_of(user_ids: Collection[int]) -> list[Destination]:
    """The working ones. What each person wants is checked when a notice is sent."""
    one = len(user_ids) == 1
    places = all_destinations(*user_ids) if one else Destination.objects.filter(user__in=user_ids)
    return [place for place in places if place.works]


@prepared
def all_destinations(user: int) -> QuerySet[Destination]:
    return Destination.objects.filter(user=user)


def wake_channels_with_work() -> None:
    due = Delivery.objects.filter(state=Delivery.State.PENDING, due_at__lte=timezone.now())
    for channel in due.values_list("channel", flat=True).distinct():
        wake("accounts.deliver", channel)


def release_held(user_id: int) -> None:
    """Have what the old quiet hours held back looked at again."""
    now = timezone.now()
    soon = now + timedelta(seconds=settings.NOTICE_DELAY)
    held = Delivery.objects.filter(state=Delivery.State.PENDING, ready_at__gt=soon)
    held.filter(destination__user=user_id).update(ready_at=now, due_at=now)


def retry(deliveries: QuerySet[Delivery]) -> int:
    """Try again now, also where the destination had been given up."""
    unsent = deliveries.filter(state__in=[Delivery.State.FAILED, Delivery.State.PENDING])
    Destination.objects.filter(delivery__in=unsent).exclude(address="").update(problem="")
    now = timezone.now()
    count = unsent.update(
        state=Delivery.State.PENDING, ready_at=Least("ready_at", now), due_at=now, attempts=0
    )
    wake_channels_with_work()
    return count
