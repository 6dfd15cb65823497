"""Checking again and again that each listener may still listen, and has missed no news.

It asks the database, so it finds whatever has happened there, in whichever process.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import chain, filterfalse
from typing import NamedTuple, NoReturn, TypeVar

from django.conf import settings
from django.http import Http404

from accounts.common.errors import Refused
from games.selectors import streams
from games.services.access import access_game

from .attendance import Attendance
from .audience import Audience
from .database import DatabaseThread, surviving_failure
from .listener import Listener
from .updates import Updates

# Few enough that a check does not hold up a move. Each watcher takes queries of their own.
_TABS_A_PORTION = 500
_WATCHERS_A_PORTION = 10

T = TypeVar("T")


class Findings(NamedTuple):
    shut_out: set[Listener]
    versions: dict[str, int]
    seats: dict[Listener, int]
    waiting: Counter[int]
    lists: dict[int, str]


class Checks:
    def __init__(self, audience: Audience, attendance: Attendance, updates: Updates) -> None:
        self._audience = audience
        self._database = DatabaseThread("checks")
        self._attendance = attendance
        self._updates = updates

    async def run(self) -> NoReturn:
        """Go round all the tabs again and again, in portions that are spread over the time."""
        while True:
            began = time.monotonic()
            portions = self._portions() or [[]]
            for done, portion in enumerate(portions, 1):
                if portion:
                    with surviving_failure():
                        self._act(portion, await self._database.read(partial(_find, portion)))
                due = began + settings.STREAM_CHECK_SECONDS * done / len(portions)
                await asyncio.sleep(due - time.monotonic())

    def _portions(self) -> list[list[Listener]]:
        # A table's tabs stay together, so that it is read once.
        at_tables = list(chain(*self._audience.by_table.values()))
        seated = [tab for tab in at_tables if tab.seat is not None]
        elsewhere = [tab for tab in self._audience if not tab.code]
        watchers = defaultdict(list)
        for tab in at_tables:
            if tab.seat is None:
                watchers[tab.code, tab.user, tab.key].append(tab)
        alike = _split(list(watchers.values()), _WATCHERS_A_PORTION)
        return _split(seated + elsewhere, _TABS_A_PORTION) + [list(chain(*some)) for some in alike]

    def _act(self, tabs: Sequence[Listener], found: Findings) -> None:
        for tab in tabs:
            if (seat := found.seats.get(tab)) != tab.seat:
                tab.seat = seat
                self._attendance.recount(tab.code)
            if tab in found.shut_out:
                tab.end()
                continue
            if tab.user:
                tab.tell("waiting", count=found.waiting[tab.user])
            if tab.code and found.versions[tab.code] > tab.version:
                self._updates.note_change(tab.code)
            elif tab.user and not tab.code:
                tab.tell("changed", version=found.lists[tab.user])


def _split(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _find(tabs: Sequence[Listener]) -> Findings:
    versions = streams.table_versions({tab.code for tab in tabs if tab.code})
    taken = streams.seats_at(versions)
    # A tab with a key only watches, even if a player is signed in on it.
    seats = {
        tab: taken[tab.code, tab.user]
        for tab in tabs
        if not tab.key and (tab.code, tab.user) in taken
    }
    valid = streams.still_valid({tab.sign_in for tab in tabs if tab.sign_in})
    watchers = {(tab.code, tab.user, tab.key) for tab in tabs if tab.code and tab not in seats}
    refused = set(filterfalse(_is_let_in, watchers))
    shut_out = {
        tab
        for tab in tabs
        if (tab.sign_in and tab.sign_in not in valid)
        or (tab.code and tab.code not in versions)
        or (tab.code, tab.user, tab.key) in refused
    }
    waiting = streams.waiting_counts({tab.user for tab in tabs if tab.user})
    elsewhere = {tab.user for tab in tabs if tab.user and not tab.code}
    lists = streams.list_versions(elsewhere) if elsewhere else {}
    return Findings(shut_out, versions, seats, waiting, lists)


def _is_let_in(reader: tuple[str, int | None, str]) -> bool:
    """Whether a page would still open for this table's code, person and key."""
    try:
        access_game(*reader)
    except (Http404, Refused):
        return False
    return True
