"""Stopping cleanly. The web server's main process uses this, so it imports no Django."""

import os
import signal
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any


def hangup_handler() -> Any:
    """A handler that makes a closed terminal stop this process, unless it runs under `nohup`.

    granian and Celery would each take SIGHUP as a wish to restart. Call this before they start.
    """
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return signal.SIG_IGN
    return lambda *_: os.kill(os.getpid(), signal.SIGTERM)


def gather_database(file: Path) -> None:
    """Move all that SQLite has in its WAL into the main file, so that a copy of that is whole."""
    address = f"{file.resolve().as_uri()}?mode=rw"
    # If it is missing or damaged, the next start says so.
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
