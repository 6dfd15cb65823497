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
from .listener import Listener
from .recheck import Rechecker

logger = logging.getLogger(__name__)

# A reload or a renewed stream is back within this, so the seat does not blink.
_LEAVING_SECONDS = 2


class Hub:
    """Passes news to this process's tabs. It may be called only from its event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._audience = Audience()
        self._attendance = Attendance(self._audience, self._report_attendance)
        self._rechecker = Rechecker(self._audience, self._attendance)
        # Without Redis there is no other process to tell.
        self._publish: Callable[..., None] = lambda kind, **facts: None
        # Tabs poll for as long as changes in other processes can't reach this one.
        self._is_pushing = not settings.REDIS_URL and settings.WEB_WORKERS == 1
        self._is_closed = False

    async def run(self) -> None:
        """Listen for news until cancelled."""
        game_changed.connect(self._on_game_changed)
        jobs = [self._rechecker.run(), self._backstop()]
        if settings.REDIS_URL:
            from . import relay  # the default site is spared the memory of Redis's client

            self._publish = relay.publish
            jobs.append(relay.subscribe(self._hear, self._set_pushing))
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
        listener.tell("status", pushing=self._is_pushing)
        # The recheck also finds what has happened since the view let it in.
        if listener.code:
            listener.tell_version(listener.version)
            self._attendance.recount(listener.code)
            self._rechecker.ask(tables=[listener.code])
        if listener.user:
            self._rechecker.ask(people=[listener.user])
        try:
            yield
        finally:
            self._audience.remove(listener)
            if listener.code:
                self._loop.call_later(_LEAVING_SECONDS, self._attendance.recount, listener.code)

    def _on_game_changed(self, code: str, version: int, **_signal: Any) -> None:
        """Pass a change from the thread that made it to the event loop."""
        if self._audience:
            self._loop.call_soon_threadsafe(self._tell_of_change, code, version)

    def _tell_of_change(self, code: str, version: int) -> None:
        # There is no need to recheck access first, since anybody can learn the version by polling.
        for listener in self._audience.at(code):
            listener.tell_version(version)
        self._rechecker.ask(tables=[code])

    def _hear(self, message: dict[str, Any]) -> None:
        match message:
            case {"kind": "changed", "code": code, "version": version}:
                self._tell_of_change(code, version)
            case {"kind": "here", "process": process, "tables": tables, "is_whole": is_whole}:
                self._attendance.hear(process, tables, is_whole=is_whole)
            case {"kind": "subscribed"}:
                self._attendance.report_all()

    def _set_pushing(self, is_pushing: bool) -> None:
        self._is_pushing = is_pushing
        for listener in self._audience:
            listener.tell("status", pushing=is_pushing)
        if is_pushing:
            self._rechecker.ask_about_all()
            self._attendance.report_all()
            self._publish("subscribed")

    def _report_attendance(self, tables: SeatsByTable, is_whole: bool) -> None:
        self._publish("here", tables=tables, is_whole=is_whole)

    async def _backstop(self) -> NoReturn:
        """Find what no message told of, such as a command's change or a blocked account."""
        while True:
            await self._rechecker.go_round(settings.STREAM_BACKSTOP_SECONDS)
            self._attendance.report_all()
            self._attendance.forget_the_silent()
