"""Whether the work behind the pages is being done."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Delivery
from games.models import Heartbeat

SILENT_AFTER = timedelta(seconds=60)
LATE_AFTER = timedelta(minutes=5)


class WorkerStatus(NamedTuple):
    seen_at: datetime | None
    is_silent: bool
    pending_deliveries: int
    late_deliveries: int


def worker_status() -> WorkerStatus:
    now = timezone.now()
    seen_at = Heartbeat.objects.values_list("seen_at", flat=True).first()
    pending = Delivery.objects.filter(state=Delivery.State.PENDING)
    # One full mailbox is no fault of the site's.
    late = pending.filter(ready_at__lt=now - LATE_AFTER, put_off_by_mailbox=False)
    return WorkerStatus(
        seen_at=seen_at,
        is_silent=seen_at is None or now - seen_at > SILENT_AFTER,
        pending_deliveries=pending.count(),
        late_deliveries=late.count(),
    )
