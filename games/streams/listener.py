"""One open tab, and what it has yet to be told."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.conf import settings
from django.http import HttpResponse

from games.selectors.streams import SignIn

Event = Literal["status", "moves", "changed", "here", "waiting", "renew"]


class Locale(NamedTuple):
    language: str
    zone: str


@dataclass(eq=False)
class Listener:
    """A tab that has been let in. It follows the table of its `code`, or else its person's lists.

    Only the latest event of each kind is kept, so nothing piles up for a slow reader.
    """

    sign_in: SignIn | None
    locale: Locale
    code: str = ""
    key: str = ""  # a spectator's
    seat: int | None = None
    version: int = 0
    moves: int = 0

    _latest: dict[Event, object] = field(default_factory=dict, init=False)
    _unsent: dict[Event, object] = field(default_factory=dict, init=False)
    _has_news: asyncio.Event = field(default_factory=asyncio.Event, init=False)
    _is_ended: bool = field(default=False, init=False)

    @property
    def user(self) -> int | None:
        return self.sign_in.user if self.sign_in else None

    def tell(self, event: Event, **data: object) -> None:
        """Send an event, unless it says the same as the last of its kind."""
        if self._latest.get(event) != data:
            self._latest[event] = data
            self._unsent[event] = data
            self._has_news.set()

    def tell_table(self, version: int, moves: int, update: str = "") -> None:
        """Tell of the table's version, after the update that may spare the tab from asking."""
        self.version, self.moves = version, moves
        if update:
            self._unsent["moves"] = {"html": update}  # which no heartbeat repeats
        self.tell("changed", version=version)

    def end(self) -> None:
        self._is_ended = True
        self._has_news.set()

    async def events(self) -> AsyncIterator[bytes]:
        """Give the stream's bytes as they come, until it is ended or has had its time."""
        # Tabs that came together, as after a restart, should not all come back together.
        renew_at = time.monotonic() + settings.STREAM_SECONDS * random.uniform(0.7, 1)
        while (time_left := renew_at - time.monotonic()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(time_left, settings.STREAM_HEARTBEAT_SECONDS)):
                    await self._has_news.wait()
            if self._is_ended:
                return
            # If there is no news, repeat the latest events as a heartbeat.
            events = _encode(self._unsent or self._latest)
            self._unsent.clear()
            self._has_news.clear()
            yield events
        yield _encode({"renew": {}})


class StreamResponse(HttpResponse):
    """A view's response that lets a tab listen. `config.front` then holds the stream open.

    Any other server sends it as a plain 204, which tells the browser that there is no stream.
    """

    status_code = 204

    def __init__(self, listener: Listener) -> None:
        super().__init__()
        self.listener = listener


def _encode(events: dict[Event, object]) -> bytes:
    lines = (
        f"event: {event}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n"
        for event, data in events.items()
    )
    return "".join(lines).encode()
