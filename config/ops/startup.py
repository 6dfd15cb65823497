"""What must be true before a process can serve or work."""

import fcntl
import logging
import os
import resource
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections

from config import environment

from . import causes, doctor, scratch

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x5EC2E7


def allow_many_connections() -> None:
    """Raise the limit on open files: each open tab holds one or two, and 1,024 is usual."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = min(hard, 32_768)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def check_port(host: str = "") -> None:
    """Refuse to start if the port is taken, at this address or else at HOST."""
    host = host or settings.HOST
    # granian shares its port with whoever else allows that, so it would not notice another site.
    with _listening_at(host) as family:
        socket.create_server((host, settings.PORT), family=family).close()


def claim_port() -> None:
    """Refuse to start if the port is taken, or keep other sites off it from now on.

    The server listens only after the migrations. Holding the UDP port of the same number covers
    the time between: it clashes wherever the TCP port would, and is freed when the site ends.
    """
    check_port()
    with _listening_at(settings.HOST) as family, socket.socket(family, socket.SOCK_DGRAM) as claim:
        claim.bind((settings.HOST, settings.PORT))
        os.set_inheritable(claim.detach(), True)


@contextmanager
def _listening_at(host: str) -> Iterator[socket.AddressFamily]:
    """Give the family of this address, and turn a failure to bind to it into one line."""
    try:
        yield socket.AF_INET6 if ":" in host else socket.AF_INET
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise CommandError(
            f"Can't listen on {host}:{settings.PORT}: {cause}. Set another PORT or HOST."
        ) from None


def exit_when_keys_change() -> None:
    """Start a thread that ends this process when the site's keys change.

    A restore may bring other keys, and links and pushes signed with the old would be dead.
    """
    folder = settings.DATA_DIR
    keys = (settings.SECRET_KEY, settings.VAPID_KEY)

    def watch() -> None:
        while (environment.secret_key(folder), environment.vapid_key(folder)) == keys:
            time.sleep(1)
        logger.warning("The keys have changed, so this process starts anew.")
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def migrate() -> None:
    """Bring the database up to date, or say in one line why it can't be used."""
    scratch.clear_abandoned(settings.DATA_DIR)
    try:
        with _folder_lock(), _database_lock(), closing(connection):
            call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        raise CommandError(causes.of_database(error)) from None


def require_site(*, migrated: bool = True) -> None:
    """Refuse to go on unless the database holds a site, by default one that is migrated.

    This is for a command that must not quietly make an empty site, or change an older one.
    """
    try:
        doctor.database(migrated=migrated)
    except doctor.CheckFailed as failure:
        raise CommandError(failure) from None


def collect_static() -> None:
    """Gather the static files, and start afresh if the last try was cut short."""
    # Django would take a file that was half written for one that is up to date.
    whole = settings.DATA_DIR / "static.whole"
    with _folder_lock():
        was_cut_short = not whole.exists()
        whole.unlink(missing_ok=True)
        try:
            call_command("collectstatic", verbosity=0, interactive=False, clear=was_cut_short)
        except OSError as error:
            raise CommandError(causes.of_disk(error, settings.STATIC_ROOT)) from None
        whole.touch()


@contextmanager
def _folder_lock() -> Iterator[None]:
    """Make the processes that share DATA_DIR take turns."""
    with (settings.DATA_DIR / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    """Make the processes that share a PostgreSQL database take turns, across machines too.

    The lock is a transaction's, on a connection of its own. PgBouncer would keep a session's lock
    after the process has gone.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection("default")) as holder, holder.cursor() as cursor:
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
