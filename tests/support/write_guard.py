"""Catches the site's own code writing something public of a game outside `changing`."""

import sys
from pathlib import Path

from games.services import changes
from games.services.public_writes import is_public_write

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
    """An execute wrapper that lists the writes which no open page would hear of."""

    def __init__(self):
        self.unpublished = []

    def __call__(self, execute, sql, *arguments):
        needs_change = is_public_write(sql) and not sql.startswith(_HARMLESS)
        if needs_change and not changes._innermost.get() and (writer := _writer_in_source()):
            self.unpublished.append(f"{writer}: {sql[:80]}")
        return execute(sql, *arguments)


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
