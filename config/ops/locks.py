"""How the processes of a site take turns, and how a command knows that the site is running."""

import fcntl
import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections
from django.utils import timezone

from games.models import Heartbeat

from . import database

logger = logging.getLogger(__name__)

# How long a site that was just told to stop may take to let go.
STOPPING_SECONDS = 3

_MIGRATION_LOCK = 0x5EC2E7
_LONGEST_PULSE = timedelta(seconds=13)


def site_file() -> Path:
    """The file that a serving site keeps locked. It also shows that DATA_DIR has had a site."""
    return settings.DATA_DIR / "site.lock"


@contextmanager
def folder(path: Path) -> Iterator[None]:
    """Make the processes that share this folder take turns."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def turn() -> Iterator[None]:
    """Let one process at a time start or restore the site, even across machines."""
    with folder(settings.DATA_DIR), _database_lock(), closing(connection):
        yield


def claim_data_dir(*, alone: bool) -> int:
    """Keep a second site off DATA_DIR, for as long as the descriptor that is given stays open.

    Web processes with a separate worker are parts of one site, so they don't claim it `alone`.
    """
    descriptor = os.open(site_file(), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise CommandError(
            f"A site is already running on {settings.DATA_DIR}. Stop it, or set another DATA_DIR."
        ) from None
    return descriptor


def require_stopped(purpose: str) -> None:
    """Refuse to go on while a site is running on this database, of whichever release."""
    deadline = time.monotonic() + STOPPING_SECONDS
    while is_claimed() or _has_other_users():
        if time.monotonic() >= deadline:
            raise CommandError(
                f"The database must be {purpose}, but a running site or another program is using "
                "it. Stop that, with any worker, and try again. Nothing was changed."
            )
        time.sleep(0.2)


def refuse_a_second_site() -> None:
    """Refuse to go on if a site is being served from DATA_DIR. This changes nothing there."""
    if site_file().exists():
        os.close(claim_data_dir(alone=True))


def is_claimed() -> bool:
    """Whether a site is being served from DATA_DIR."""
    try:
        refuse_a_second_site()
    except CommandError:
        return True
    return False


def _has_other_users() -> bool:
    """Look for a site that holds no lock here: one of an earlier release, or on another machine."""
    if connection.vendor == "sqlite":
        return _file_is_open_elsewhere()
    with connection.cursor() as cursor:
        # Tools such as psql give their own names, and so do the processes that wait their turn.
        cursor.execute(
            """SELECT count(*), pg_backend_pid() FROM pg_stat_activity
            WHERE datname = current_database() AND usename = current_user
            AND application_name = current_setting('application_name')"""
        )
        connected, own_process = cursor.fetchone()
    # A pool such as PgBouncer keeps connections after the site has stopped.
    if own_process != connection.connection.info.backend_pid:
        return _heart_beats()
    # A site with `conn_max_age` may have none open just now.
    return connected > 1 or (
        connection.settings_dict["CONN_MAX_AGE"] is not None and _heart_beats()
    )


def _file_is_open_elsewhere() -> bool:
    connection.close()
    if not database.files()[0].exists():
        return False
    try:
        # In WAL mode every open connection holds a shared lock, which keeps this one out.
        with closing(sqlite3.connect(database.name(), timeout=0)) as trial:
            trial.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _heart_beats() -> bool:
    """Wait until the worker's next sign of life is overdue, and say whether it came."""
    beats = Heartbeat.objects.values_list("seen_at", flat=True)
    if not (database.has_table(Heartbeat) and (last := beats.first())):
        return False
    overdue_at = min(last, timezone.now()) + _LONGEST_PULSE
    while beats.first() == last:
        if timezone.now() > overdue_at:
            return False
        time.sleep(0.2)
    return True


@contextmanager
def _database_lock() -> Iterator[None]:
    """Make the processes that share a PostgreSQL database take turns.

    The lock is a transaction's, on a connection of its own. PgBouncer would keep a session's lock
    after the process has gone.
    """
    if connection.vendor != "postgresql":
        yield
        return
    holder = connections.create_connection("default")
    options = holder.settings_dict["OPTIONS"] | {"application_name": "secret-partners-starting"}
    holder.settings_dict = holder.settings_dict | {"OPTIONS": options}
    with closing(holder), holder.cursor() as cursor:
        holder.set_autocommit(False)
        for tries in count():
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
            if cursor.fetchone()[0]:
                break
            # Those who wait must not use up a pool, and so starve the one who migrates.
            holder.rollback()
            if tries == 50:
                logger.warning("Waiting for another process to finish migrating the database.")
            time.sleep(0.2)
        yield
