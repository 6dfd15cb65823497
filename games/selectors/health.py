from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import DatabaseError
from django.utils import timezone

from accounts.models import Delivery
from games.models import Heartbeat

SILENT_AFTER = timedelta(seconds=60)
LATE_AFTER = timedelta(minutes=5)


class Health(NamedTuple):
    problems: list[str]
    worker_seen_at: datetime | None = None
    worker_is_silent: bool = True
    pending_deliveries: int = 0
    late_deliveries: int = 0


def site_health() -> Health:
    now = timezone.now()
    pending = Delivery.objects.filter(state=Delivery.State.PENDING)
    # One full mailbox is no fault of the site's.
    overdue = pending.filter(ready_at__lt=now - LATE_AFTER, put_off_by_mailbox=False)
    try:
        seen_at = Heartbeat.objects.values_list("seen_at", flat=True).first()
        waiting = pending.count()
        late = overdue.count()
    except DatabaseError:
        return Health(["The database does not answer."])
    problems = []
    if silent := seen_at is None or now - seen_at > SILENT_AFTER:
        problems.append("The worker is silent: no sweep has run in the last minute.")
    if late:
        problems.append(f"The outbox is growing: {late} notices are over five minutes late.")
    return Health(problems, seen_at, silent, waiting, late)
