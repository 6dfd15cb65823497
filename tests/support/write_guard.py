"""Catches the site's own code writing something public of a game outside `changing`."""

import re
import sys
from pathlib import Path

from django.db import connection

from games.services import changes

from .site import ROOT

_WRITE = re.compile(r'(INSERT|UPDATE|DELETE)[A-Z ]* "games_(\w+)"')
_PUBLIC_TABLES = {"game", "seat", "hand", "move", "prompt", "announcement", "message", "result"}
# What only the seat's own pages show, or for `handover_key` the host's. None of it is cached.
_OWN_COLUMNS = {"muted", "muted_people", "seen_moves", "seen_message", "misses", "handover_key"}
# Django clears this whenever any destination is deleted, also one that is no game's.
_CLEARED_BY_DJANGO = {"chat_hook_id"}
# The first saves the game as its change ends. The second deletes what nobody has open.
_EXEMPT = {ROOT / "games/services/changes.py", ROOT / "games/services/tidy.py"}
_SOURCE = tuple(str(ROOT / package) for package in ("accounts", "config", "games"))


class WriteGuard:
    """An execute wrapper that lists the writes which no open page would hear of."""

    def __init__(self):
        self.unpublished = []

    def __call__(self, execute, sql, *arguments):
        if _is_public_write(sql) and not _in_public_change() and (writer := _writer_in_source()):
            self.unpublished.append(f"{writer}: {sql[:80]}")
        return execute(sql, *arguments)


def _is_public_write(sql):
    write = _WRITE.match(sql)
    if not write or write[2] not in _PUBLIC_TABLES:
        return False
    if write[1] == "UPDATE":
        columns = set(re.findall(r'"(\w+)" =', sql.partition(" WHERE ")[0]))
        return not columns <= _OWN_COLUMNS | _CLEARED_BY_DJANGO
    is_new_game = write[1] == "INSERT" and write[2] == "game"
    return not is_new_game


def _in_public_change():
    return any(isinstance(each, changes._WriteWatcher) for each in connection.execute_wrappers)


def _writer_in_source():
    """The site's file that asked for the write, unless a test did, which may arrange anything."""
    frame = sys._getframe(2)
    while frame:
        file = frame.f_code.co_filename
        if file.startswith(_SOURCE):
            return None if Path(file) in _EXEMPT else f"{file}:{frame.f_lineno}"
        if file.startswith(str(ROOT / "tests")):
            return None
        frame = frame.f_back
    return None
