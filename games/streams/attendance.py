"""Who is here now: the seats that have a table open, in this process or in another."""

import time
from collections.abc import Callable, Iterable

from django.conf import settings

from .audience import Audience

SeatsByTable = dict[str, list[int]]

# A process reports at steady intervals. One that has missed this many has died with its tabs.
_MISSED_REPORTS = 2.5


class Attendance:
    """Tracks which seats have each table open, and tells the tabs and the other processes."""

    def __init__(self, audience: Audience, report: Callable[[SeatsByTable, bool], None]) -> None:
        self._audience = audience
        self._report = report
        self._ours: SeatsByTable = {}
        self._theirs: dict[str, SeatsByTable] = {}
        self._heard_at: dict[str, float] = {}

    def recount(self, code: str) -> None:
        """Recount the seats at a table after its listeners, or their seats, may have changed."""
        seats = sorted({tab.seat for tab in self._audience.at(code) if tab.seat is not None})
        if seats != self._ours.get(code, []):
            self._ours[code] = seats
            self._report({code: seats}, False)
        if not seats:
            self._ours.pop(code, None)
        self._tell([code])

    def report_all(self) -> None:
        self._report(self._ours, True)

    def hear(self, process: str, tables: SeatsByTable, *, is_whole: bool) -> None:
        """Take in another process's report, of all its tables or only of those that changed."""
        before = self._theirs.get(process, {})
        now = tables if is_whole else before | tables
        self._theirs[process] = now
        self._heard_at[process] = time.monotonic()
        named = before.keys() | now.keys() if is_whole else tables.keys()
        self._tell(code for code in named if before.get(code) != now.get(code))

    def forget_the_silent(self) -> None:
        long_ago = time.monotonic() - _MISSED_REPORTS * settings.STREAM_ATTENDANCE_SECONDS
        for process, heard_at in list(self._heard_at.items()):
            if heard_at < long_ago:
                del self._heard_at[process]
                self._tell(self._theirs.pop(process))

    def _tell(self, codes: Iterable[str]) -> None:
        reports = [self._ours, *self._theirs.values()]
        for code in codes:
            seats = sorted({seat for report in reports for seat in report.get(code, [])})
            for listener in self._audience.at(code):
                listener.tell("here", seats=seats)
