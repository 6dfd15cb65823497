"""Putting notices in the outbox, in the transaction of whatever they tell of."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from accounts.common.wake import wake
from accounts.models import Channel, Delivery, Destination

from .kinds import NoticeKind, Payload, composer_of


def new_delivery(
    destination: Destination,
    kind: NoticeKind,
    payload: Payload,
    *,
    about: str = "",
    topic: str = "",
) -> Delivery:
    """Make an unsaved row for `post`. A destination gets one notice of a kind `about` one thing.

    A notice with no `topic` is sent at once, whatever its reader's choices and quiet hours.
    """
    expected = composer_of(kind).payload_type
    if not isinstance(payload, expected):
        raise TypeError(f"A {kind} notice takes a {expected.__name__}.")
    waits = topic and destination.channel != Channel.PUSH
    ready_at = timezone.now() + timedelta(seconds=settings.NOTICE_DELAY if waits else 0)
    return Delivery(
        destination=destination if destination.pk else None,
        address="" if destination.pk else destination.address,
        person=None if destination.pk else destination.user,
        channel=destination.channel,
        topic=topic,
        kind=kind,
        about=about or uuid4().hex,
        facts=payload.as_facts(),
        ready_at=ready_at,
        due_at=ready_at,
    )


def post(deliveries: Sequence[Delivery]) -> None:
    """Store the notices, and wake the worker for those that are due at once."""
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    now = timezone.now()
    for channel in {delivery.channel for delivery in deliveries if delivery.due_at <= now}:
        wake("accounts.deliver", channel)


def destinations_of(user_ids: Collection[int]) -> list[Destination]:
    """These people's working destinations. What each one wants is checked when a notice is sent."""
    return [place for place in Destination.objects.filter(user__in=user_ids) if place.works]


def wake_channels_with_work() -> None:
    due = Delivery.objects.filter(state=Delivery.State.PENDING, due_at__lte=timezone.now())
    for channel in due.values_list("channel", flat=True).distinct():
        wake("accounts.deliver", channel)


def release_held(user_id: int) -> None:
    """Have the courier look again at the notices that a person's old quiet hours held back."""
    now = timezone.now()
    soon = now + timedelta(seconds=settings.NOTICE_DELAY)
    held = Delivery.objects.filter(state=Delivery.State.PENDING, ready_at__gt=soon)
    # A notice of a mention in the chat may be waiting for its hour, not for quiet hours.
    held.filter(destination__user=user_id).exclude(kind=NoticeKind.NAMED).update(
        ready_at=now, due_at=now
    )


def follow_clock_back(now: datetime) -> None:
    """Make due the notices that are dated in the future, after the system clock stepped back."""
    early = Delivery.objects.filter(state=Delivery.State.PENDING, created_at__gt=now)
    early.update(ready_at=now, due_at=now)


def retry(deliveries: QuerySet[Delivery]) -> int:
    """Send these again now, also where the destination had been given up. Answers how many."""
    unsent = deliveries.filter(state__in=[Delivery.State.FAILED, Delivery.State.PENDING])
    Destination.objects.filter(delivery__in=unsent).exclude(address="").update(problem="")
    now = timezone.now()
    count = unsent.update(
        state=Delivery.State.PENDING, ready_at=Least("ready_at", now), due_at=now, attempts=0
    )
    wake_channels_with_work()
    return count
