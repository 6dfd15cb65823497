"""Catches the site's own code writing something public of a game that no open page hears of."""

import sys
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from .public_writes import is_public_write
from .site import ROOT

_HARMLESS = (
    # Nobody has a new game open.
    'INSERT INTO "games_game"',
    # Django does this whenever any destination is deleted, also one that is no game's.
    'UPDATE "games_game" SET "chat_hook_id" = NULL',
)
# It deletes only what nobody has open.
_EXEMPT = ROOT / "games/services/tidy.py"
_SOURCE = tuple(str(ROOT / package) for package in ("accounts", "config", "games"))


class WriteGuard:
    """An execute wrapper that lists the public writes which raise no game's version."""

    def __init__(self):
        self.unpublished = []
        self._open_changes = []

    def __call__(self, execute, sql, *arguments):
        needs_change = is_public_write(sql) and not sql.startswith(_HARMLESS)
        if needs_change and (writer := _writer_in_source()):
            writes = self._open_changes[-1] if self._open_changes else self.unpublished
            writes.append(f"{writer}: {sql[:80]}")
        return execute(sql, *arguments)

    def watching(self, locking):
        """Wrap the context that locks games, to see whether each change is published."""

        @contextmanager
        def watched(ids):
            with locking(ids) as games:
                if self not in connection.execute_wrappers:  # another thread's change
                    yield games
                    return
                versions = [game.version for game in games]
                self._open_changes.append([])
                try:
                    yield games
                finally:
                    writes = self._open_changes.pop()
                if games and versions == [game.version for game in games]:
                    self.unpublished += writes

        return watched


def _writer_in_source():
    """The site's file that asked for the write, unless a test did, which may arrange anything."""
    frame = sys._getframe(2)
    while frame:
        file = frame.f_code.co_filename
        if file.startswith(_SOURCE):
            return None if Path(file) == _EXEMPT else f"{file}:{frame.f_lineno}"
        if file.startswith(str(ROOT / "tests")):
            return None
        frame = frame.f_back
    return None
