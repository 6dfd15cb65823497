"""Detecting outages, during which people could not move.

The site notes a sign of life every second. An outage is a gap in those signs, whatever its cause:
the site was stopped or asleep, a part of it was down, the database was locked, the disk was full,
or its address did not work.
"""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.db import Error, connection, transaction
from django.utils import timezone

from games.models import Heartbeat
from games.selectors.health import cut_off_since, disk_is_full

# The signs come a second apart, and may be a little late.
LONGEST_GAP = timedelta(seconds=3)
# To spare its disk, a site in one process stores a sign only this often, and keeps the others in
# memory. After a restart, the clocks may gain this much.
STORED_EVERY = timedelta(seconds=10)
_REMEMBERED = "counted_until"


class Stretch(NamedTuple):
    """The time since the clocks were last counted, up to when people were last able to move."""

    start: datetime
    end: datetime

    @property
    def was_an_outage(self) -> bool:
        return self.end - self.start > LONGEST_GAP


# On SQLite a transaction waits for the write lock, as a move would.
@transaction.atomic
def uncounted_time() -> Stretch:
    heartbeat = Heartbeat.objects.first() or Heartbeat()
    now = timezone.now()
    start = heartbeat.counted_until or now
    # After a backup is restored, the stored time differs and the remembered one no longer applies.
    stored, remembered = caches["local"].get(_REMEMBERED, (None, None))
    if stored == start:
        start = remembered
    if since := cut_off_since():
        # The address stopped working before that was noticed, so the count goes back to then.
        return Stretch(min(start, since), min(start, since))
    if disk_is_full():
        return Stretch(start, min(start, now))
    if settings.REDIS_URL and heartbeat.web_seen_at:
        return Stretch(start, min(max(start, heartbeat.web_seen_at), now))
    return Stretch(start, now)


def mark_counted(until: datetime, *, at_once: bool) -> None:
    """Note that the worker is alive, and that no outage before this moment is left to make up."""
    now = timezone.now()
    heartbeat = Heartbeat.objects.first()
    is_recent = heartbeat and abs(now - heartbeat.seen_at) < STORED_EVERY
    if at_once or settings.REDIS_URL or not is_recent:
        signs = {"seen_at": now, "counted_until": until}
        heartbeat, _is_new = Heartbeat.objects.update_or_create(pk=1, defaults=signs)
    assert heartbeat
    caches["local"].set(_REMEMBERED, (heartbeat.counted_until, until), timeout=None)


def beat_for_the_web() -> None:
    """Record every second, for ever, that this web process is up. Separate workers read it."""
    while True:
        try:
            Heartbeat.objects.update(web_seen_at=timezone.now())
        except Error:
            connection.close()  # the gap tells of it, and the next beat connects anew
        time.sleep(1)
