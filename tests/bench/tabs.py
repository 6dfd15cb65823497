"""Many open tabs, which do what the table's scripts do: take the moves, or else fetch."""

import asyncio
import gzip
import re
import time
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from .client import Connection, events

OPENED_AT_ONCE = 20
READER = "waiting=0&reachable=1"  # as in js/table/updates.js


class Tab:
    def __init__(self, site, game, seat):
        self.site = site
        self.game = game
        self.seat = seat
        self.session = game["sessions"][seat]
        self.version = game["version"]
        # The last release has neither, and its tabs always fetch.
        self.backdrop = game.get("backdrop", "")
        self.turns = game.get("turns", "")
        self.link = Connection(site)
        self.is_greeted = asyncio.Event()
        self.is_moving = False
        self.has_since = {}  # the time, by version
        self.fetches = 0
        self.errors = []
        self._link_is_free = asyncio.Lock()

    async def listen(self):
        try:
            async for event, data in events(self.site, self.game["path"] + "events/", self.session):
                if event == "status" and not self.is_greeted.is_set():
                    await self._fetch(unless_at=self.version)
                    self.is_greeted.set()
                elif event == "moves" and not self.is_moving:
                    self._take(data["html"])
                elif event == "changed" and data["version"] > self.version and not self.is_moving:
                    await self._fetch()
            self.errors.append("the stream ended")
        except (OSError, EOFError) as error:
            self.errors.append(repr(error))
        finally:
            self.is_greeted.set()
            self.link.close()

    async def move(self, form):
        self.is_moving = True
        await self._ask("move/", form | self._progress())
        self.is_moving = False

    def _take(self, update):
        version, backdrop, turns = (
            _data(update, name) for name in ("version", "backdrop", "turns")
        )
        is_mine = turns.split()[self.seat] != self.turns.split()[self.seat]
        leaves_a_gap = int(_data(update, "since")) > self._moves_shown()
        if backdrop == self.backdrop and not is_mine and not leaves_a_gap:
            self._have(int(version))

    def _have(self, version):
        self.version = max(self.version, version)
        self.has_since.setdefault(version, time.perf_counter())

    async def _fetch(self, unless_at=""):
        self.fetches += 1
        await self._ask(f"poll/?v={unless_at}&{urlencode(self._progress())}&{READER}")

    def _progress(self):
        return {"since": self._moves_shown(), "backdrop": self.backdrop}

    def _moves_shown(self):
        return self.game["moves_before"][self.version - self.game["version"]]

    async def _ask(self, route, form=None):
        path = self.game["path"] + route
        async with self._link_is_free:
            _took, status, version = await self.link.ask(path, self.session, form, htmx=True)
        if status == 200:
            self._have(int(version))
            answer = gzip.decompress(self.link.body).decode()
            self.backdrop, self.turns = _data(answer, "backdrop"), _data(answer, "turns")
        elif status != 204:
            self.errors.append(status)


def _data(html, name):
    found = re.search(f'data-{name}="(.*?)"', html)
    return found[1] if found else ""


@asynccontextmanager
async def open_tabs(site, games):
    """A tab for every seat, as a list for each game, once all of them have been greeted."""
    tables = [[Tab(site, game, seat) for seat in range(len(game["sessions"]))] for game in games]
    listening = []
    room = asyncio.Semaphore(OPENED_AT_ONCE)

    async def open_tab(tab):
        async with room:
            listening.append(asyncio.create_task(tab.listen()))
            await tab.is_greeted.wait()

    await asyncio.gather(*(open_tab(tab) for tabs in tables for tab in tabs))
    try:
        yield tables
    finally:
        for task in listening:
            task.cancel()
        await asyncio.wait(listening)


def errors_of(tables):
    return [error for tabs in tables for tab in tabs for error in tab.errors]
