"""The hub receives a web process's news, and passes it to the tabs that it concerns."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from django.conf import settings

from games.services.changes import game_changed

from .attendance import Attendance, SeatsByTable
from .audience import Audience
from .checks import Checks
from .listener import Listener
from .updates import Updates

logger = logging.getLogger(__name__)

# A reload or a renewed stream is back within this, so the seat does not blink.
_LEAVING_SECONDS = 2


class Hub:
    """Passes news to this process's tabs. It may be called only from its event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._audience = Audience()
        self._attendance = Attendance(self._audience, self._report_attendance)
        self._updates = Updates(self._audience)
        # Without Redis there is no other process to tell.
        self._publish: Callable[..., None] = lambda kind, **facts: None
        self._is_closed = False

    async def run(self) -> None:
        """Listen for news until cancelled."""
        game_changed.connect(self._on_game_changed)
        checks = Checks(self._audience, self._attendance, self._updates)
        jobs = [self._updates.run(), checks.run(), self._keep_attendance()]
        if settings.REDIS_URL:
            from . import relay  # the default site is spared the memory of Redis's client

            self._publish = relay.publish
            jobs.append(relay.subscribe(self._hear, self._on_subscribed))
        try:
            await asyncio.gather(*jobs)
        except Exception:
            logger.exception("Open tabs poll until this process is restarted.")
            self.close()
        finally:
            game_changed.disconnect(self._on_game_changed)

    def close(self) -> None:
        """End every stream, and take no more."""
        self._is_closed = True
        for listener in self._audience:
            listener.end()
        self._report_attendance({}, True)

    def has_room_for(self, listener: Listener) -> bool:
        return not self._is_closed and self._audience.has_room_for(listener)

    @contextmanager
    def telling(self, listener: Listener) -> Iterator[None]:
        """Register a listener, and send it news for as long as the block lasts."""
        self._audience.add(listener)
        listener.tell("status")
        if listener.code:
            listener.tell_table(listener.version, listener.moves)
            self._attendance.recount(listener.code)
        try:
            yield
        finally:
            self._audience.remove(listener)
            if listener.code:
                self._loop.call_later(_LEAVING_SECONDS, self._attendance.recount, listener.code)

    def _on_game_changed(self, code: str, **_signal: Any) -> None:
        """Pass a change from the thread that made it to the event loop."""
        if self._audience:
            self._loop.call_soon_threadsafe(self._updates.note_change, code)

    def _hear(self, message: dict[str, Any]) -> None:
        match message:
            case {"kind": "changed", "code": code}:
                self._updates.note_change(code)
            case {"kind": "here", "process": process, "tables": tables, "is_whole": is_whole}:
                self._attendance.hear(process, tables, is_whole=is_whole)
            case {"kind": "subscribed"}:
                self._attendance.report_all()

    def _on_subscribed(self) -> None:
        self._attendance.report_all()
        self._publish("subscribed")

    def _report_attendance(self, tables: SeatsByTable, is_whole: bool) -> None:
        self._publish("here", tables=tables, is_whole=is_whole)

    async def _keep_attendance(self) -> NoReturn:
        while True:
            await asyncio.sleep(settings.STREAM_ATTENDANCE_SECONDS)
            self._attendance.report_all()
            self._attendance.forget_the_silent()
