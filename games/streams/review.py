"""Holding listeners up against the database: may they still listen, and have they heard it all?"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn, TypeVar

from django import db

from games.selectors.sign_ins import still_valid
from games.selectors.streams import (
    FollowedTable,
    followed_tables,
    members_who_may_watch,
    waiting_counts,
)

from .attendance import Attendance
from .audience import Audience
from .listener import Listener

logger = logging.getLogger(__name__)

T = TypeVar("T")

# What is asked for meanwhile shares the same queries, and the tabs' own fetches go first.
_GATHERING_SECONDS = 0.3
_TABS_A_PORTION = 200
_DELETED = FollowedTable(version=0, keys=set(), seats={})


class Reviewer:
    """Makes a few queries for any number of tabs, on the one thread that all streams share."""

    def __init__(self, audience: Audience, attendance: Attendance) -> None:
        self._audience = audience
        self._attendance = attendance
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="streams")
        self._tables: set[str] = set()
        self._people: set[int] = set()
        self._is_asked = asyncio.Event()

    def ask(self, *, tables: Iterable[str] = (), people: Iterable[int] = ()) -> None:
        """Have these reviewed soon. A table brings along whoever sits at it, on any page."""
        if self._audience:
            self._tables.update(tables)
            self._people.update(people)
            self._is_asked.set()

    def ask_about_all(self) -> None:
        self.ask(tables=self._audience.by_table, people=self._audience.by_person)

    async def go_round(self, seconds: float) -> None:
        """Have every tab reviewed over this time, in portions too small to hold up a move."""
        tables = list(self._audience.by_table)
        unseated = [tab.user for tab in self._audience if tab.user and tab.seat is None]
        portions = len(self._audience) // _TABS_A_PORTION + 1
        for portion in range(portions):
            self.ask(tables=tables[portion::portions], people=unseated[portion::portions])
            await asyncio.sleep(seconds / portions)

    async def run(self) -> NoReturn:
        while True:
            await self._is_asked.wait()
            await asyncio.sleep(_GATHERING_SECONDS)
            self._is_asked.clear()
            codes, self._tables = self._tables, set()
            people, self._people = self._people, set()
            try:
                seated = await self._review_tables(codes)
                await self._review_people(people | seated)
            except db.Error as error:
                logger.warning("The streams are left to their next review: %s", error)
            except Exception:  # or no stream would be reviewed again
                logger.exception("A review of the streams failed.")

    async def _review_tables(self, codes: set[str]) -> set[int]:
        """Review the tabs at these tables, and give the people who sit there."""
        # Whoever comes during the read may have a seat that is newer than it.
        listeners = [listener for code in codes for listener in self._audience.at(code)]
        tables = await self._read(lambda: followed_tables(codes))
        unseated = {tab.code for tab in listeners if not tab.key and tab.seat is None}
        watchers = await self._read(lambda: members_who_may_watch(unseated)) if unseated else set()
        for listener in listeners:
            is_watcher = listener.seat is None and (listener.code, listener.user) in watchers
            _review(listener, tables.get(listener.code, _DELETED), is_watcher=is_watcher)
        for code in codes:
            self._attendance.recount(code)
        return {user for table in tables.values() for user in table.seats}

    async def _review_people(self, people: set[int]) -> None:
        listening = people & self._audience.by_person.keys()
        counts = await self._read(lambda: waiting_counts(listening))
        tabs = [tab for user in listening for tab in self._audience.of(user)]
        valid = await self._read(lambda: still_valid({tab.sign_in for tab in tabs if tab.sign_in}))
        for tab in tabs:
            if tab.user in counts and (tab.sign_in is None or tab.sign_in in valid):
                tab.tell("waiting", count=counts[tab.user])
            else:
                tab.end()

    async def _read(self, selector: Callable[[], T]) -> T:
        def read() -> T:
            db.close_old_connections()
            return selector()

        return await asyncio.get_running_loop().run_in_executor(self._thread, read)


def _review(listener: Listener, table: FollowedTable, *, is_watcher: bool) -> None:
    if listener.key:  # a spectator or a shared screen, even if a player is signed in on it
        may_listen = listener.key in table.keys
    else:
        listener.seat = table.seats.get(listener.user) if listener.user else None
        may_listen = listener.seat is not None or is_watcher
    if not may_listen:
        listener.end()
    elif table.version > listener.version:
        listener.tell_version(table.version)
