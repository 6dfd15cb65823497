"""Whether the work behind the pages is being done."""

import shutil
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Delivery
from games.models import Address, Heartbeat

SILENT_AFTER = timedelta(seconds=60)
LATE_AFTER = timedelta(minutes=5)
MOST_REFUSALS = 5
LEAST_ROOM = 5_000_000  # bytes, which is about as large as SQLite's log grows


class WorkerStatus(NamedTuple):
    seen_at: datetime | None
    is_silent: bool
    pending_deliveries: int
    late_deliveries: int


class RefusedNotices(NamedTuple):
    """A count of the notices that wait for one reason. The reason may name a person's address."""

    channel: str
    reason: str
    notices: int


def worker_status() -> WorkerStatus:
    now = timezone.now()
    seen_at = Heartbeat.objects.values_list("seen_at", flat=True).first()
    return WorkerStatus(
        seen_at=seen_at,
        is_silent=seen_at is None or abs(now - seen_at) > SILENT_AFTER,
        pending_deliveries=_pending().count(),
        late_deliveries=_waiting_for_the_site().filter(ready_at__lt=now - LATE_AFTER).count(),
    )


def disk_is_full() -> bool:
    """Whether SQLite's disk has so little room left that a move may not be stored."""
    if connection.vendor != "sqlite":
        return False
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_ROOM


def own_address() -> Address | None:
    """What is known of SITE_URL. A site that only its own machine can open does not watch it."""
    if settings.LINKS_ARE_LOCAL:
        return None
    return Address.objects.filter(url=settings.SITE_URL).first() or Address(settings.SITE_URL)


def cut_off_since() -> datetime | None:
    """When the site's address last worked, if it has stopped working."""
    address = own_address()
    return address.cut_off_since if address else None


def refusals() -> list[RefusedNotices]:
    """List why notices wait, commonest first. A temporary error shows only once they are late."""
    is_late = Q(ready_at__lt=timezone.now() - LATE_AFTER)
    failing = _waiting_for_the_site().exclude(last_error="")
    reasons = (
        failing.filter(is_late | Q(destination__refusal__gt=""))
        .values_list("channel", "last_error")
        .annotate(notices=Count("pk"))
        .order_by("-notices", "last_error")
    )
    return list(map(RefusedNotices._make, reasons[:MOST_REFUSALS]))


def _pending() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=Delivery.State.PENDING)


def _waiting_for_the_site() -> QuerySet[Delivery]:
    # One full mailbox is no fault of the site's.
    return _pending().filter(put_off_by_mailbox=False)
