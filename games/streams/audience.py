"""The tabs that listen to this process, and how many there may be."""

import resource
from collections.abc import Iterator

from django.conf import settings

from .listener import Listener

# A tab has its stream and a connection for its requests, and other visitors need some too.
_OPEN_FILES_A_STREAM = 3


class Audience:
    """A set of listeners that can be looked up by table and by person."""

    def __init__(self) -> None:
        self._all: set[Listener] = set()
        self.by_table: dict[str, set[Listener]] = {}
        self.by_person: dict[int, set[Listener]] = {}
        open_files, _most = resource.getrlimit(resource.RLIMIT_NOFILE)
        self._room = min(settings.MAX_STREAMS, open_files // _OPEN_FILES_A_STREAM)

    def __iter__(self) -> Iterator[Listener]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def at(self, code: str) -> set[Listener]:
        return self.by_table.get(code, set())

    def of(self, user: int) -> set[Listener]:
        return self.by_person.get(user, set())

    def has_room_for(self, listener: Listener) -> bool:
        if listener.user and len(self.of(listener.user)) >= settings.MAX_STREAMS_A_PERSON:
            return False
        if listener.key and self._spectators_at(listener.code) >= settings.MAX_SPECTATOR_STREAMS:
            return False
        return len(self) < self._room

    def add(self, listener: Listener) -> None:
        self._all.add(listener)
        if listener.code:
            self.by_table.setdefault(listener.code, set()).add(listener)
        if listener.user:
            self.by_person.setdefault(listener.user, set()).add(listener)

    def remove(self, listener: Listener) -> None:
        self._all.remove(listener)
        if listener.code:
            self.by_table[listener.code].remove(listener)
            if not self.by_table[listener.code]:
                del self.by_table[listener.code]
        if listener.user:
            self.by_person[listener.user].remove(listener)
            if not self.by_person[listener.user]:
                del self.by_person[listener.user]

    def _spectators_at(self, code: str) -> int:
        return sum(1 for listener in self.at(code) if listener.key)
