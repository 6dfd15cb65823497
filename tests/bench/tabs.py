"""Many open tabs, which do what the table's scripts do: listen, and fetch."""

import asyncio
import time
from contextlib import asynccontextmanager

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
        self.link = Connection(site)
        self.is_greeted = asyncio.Event()
        self.is_moving = False
        self.fetched_at = {}  # by version
        self.errors = []
        self._link_is_free = asyncio.Lock()

    async def listen(self):
        try:
            async for event, data in events(self.site, self.game["path"] + "events/", self.session):
                if event == "status" and not self.is_greeted.is_set():
                    await self._fetch(unless_at=self.version)
                    self.is_greeted.set()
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
        await self._ask("move/", form)
        self.is_moving = False

    async def _fetch(self, unless_at=""):
        await self._ask(f"poll/?v={unless_at}&since={self._moves_shown()}&{READER}")

    def _moves_shown(self):
        return self.game["moves_before"][self.version - self.game["version"]]

    async def _ask(self, route, form=None):
        path = self.game["path"] + route
        async with self._link_is_free:
            _took, status, version = await self.link.ask(path, self.session, form, htmx=True)
        if status == 200:
            self.version = int(version)
            self.fetched_at[self.version] = time.perf_counter()
        elif status != 204:
            self.errors.append(status)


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
