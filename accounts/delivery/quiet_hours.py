"""The hours of each day in which a person wants no notices."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo


class QuietHours(NamedTuple):
    start: time
    end: time
    zone: ZoneInfo

    def include(self, moment: datetime) -> bool:
        begin, _end = next(self.periods(moment))
        return begin <= moment

    def periods(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each quiet period that ends after `since`, in UTC so that lengths are true ones."""
        today = since.astimezone(self.zone).date()
        for offset in count(-1):
            day = today + timedelta(days=offset)
            last_day = day + timedelta(days=self.end < self.start)
            start = datetime.combine(day, self.start, self.zone).astimezone(UTC)
            end = datetime.combine(last_day, self.end, self.zone).astimezone(UTC)
            if end > since:
                yield min(start, end), end
