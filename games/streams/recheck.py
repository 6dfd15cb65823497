"""Checking against the database that listeners may still listen, and have missed no news."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import filterfalse
from typing import NoReturn, TypeVar

from django import db
from django.http import Http404

from accounts.common.errors import Refused
from games.selectors.streams import followed_tables, still_valid, waiting_counts
from games.services.access import access_game

from .attendance import Attendance
from .audience import Audience

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Requests are gathered for this long, so that they share queries and the tabs' fetches go first.
_GATHERING_SECONDS = 0.3
_TABS_A_PORTION = 200


class Rechecker:
    """Rechecks any number of tabs with a few queries, on one thread that all streams share."""

    def __init__(self, audience: Audience, attendance: Attendance) -> None:
        self._audience = audience
        self._attendance = attendance
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="streams")
        self._tables: set[str] = set()
        self._people: set[int] = set()
        self._is_asked = asyncio.Event()

    def ask(self, *, tables: Iterable[str] = (), people: Iterable[int] = ()) -> None:
        """Have these checked soon. A table's check also covers its players' other tabs."""
        if self._audience:
            self._tables.update(tables)
            self._people.update(people)
            self._is_asked.set()

    def ask_about_all(self) -> None:
        self.ask(tables=self._audience.by_table, people=self._audience.by_person)

    async def go_round(self, seconds: float) -> None:
        """Have every tab checked over this time, in portions too small to hold up a move."""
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
                seated = await self._recheck_tables(codes)
                await self._recheck_people(people | seated)
            except db.Error as error:
                logger.warning("The streams are left to their next check: %s", error)
            except Exception:  # or no stream would be checked again
                logger.exception("A check of the streams failed.")

    async def _recheck_tables(self, codes: set[str]) -> set[int]:
        """Check the tabs at these tables, and return the ids of the people who sit there."""
        # List the tabs first: one that arrives during the read may have a seat that the read
        # missed.
        listeners = [listener for code in codes for listener in self._audience.at(code)]
        tables = await self._read(lambda: followed_tables(codes))
        for tab in listeners:
            table = tables.get(tab.code)
            # A tab with a key only watches, even if a player is signed in on it.
            tab.seat = table.seats.get(tab.user or 0) if table and not tab.key else None
        unseated = {(tab.code, tab.user, tab.key) for tab in listeners if tab.seat is None}
        refused = await self._read(lambda: set(filterfalse(_is_let_in, unseated)))
        for tab in listeners:
            if (tab.code, tab.user, tab.key) in refused or tab.code not in tables:
                tab.end()
            elif tables[tab.code].version > tab.version:
                tab.tell_version(tables[tab.code].version)
        for code in codes:
            self._attendance.recount(code)
        return {user for table in tables.values() for user in table.seats}

    async def _recheck_people(self, people: set[int]) -> None:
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


def _is_let_in(reader: tuple[str, int | None, str]) -> bool:
    """Whether a page would still open for this table's code, person and key."""
    try:
        access_game(*reader)
    except (Http404, Refused):
        return False
    return True
