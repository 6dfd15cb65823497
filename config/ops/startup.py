"""What must be true before a process can serve or work."""

import fcntl
import logging
import os
import resource
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from config import environment

from . import doctor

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
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, settings.PORT), family=family).close()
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
        logging.getLogger(__name__).warning("The keys have changed, so this process starts anew.")
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def migrate() -> None:
    """Bring the database up to date, or say in one line why it can't be used."""
    try:
        with _startup_lock():
            call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        fix = "Check DATABASE_URL."
        if connection.vendor == "sqlite":
            file = connection.settings_dict["NAME"]
            fix = f"If it is damaged, move {file}* aside, and restore a backup."
        raise CommandError(f"Can't use the database ({cause}). {fix}") from None


def require_site() -> None:
    """Refuse to go on unless the database is there and migrated.

    This is for a command that must not quietly make an empty site, or change an older one.
    """
    try:
        doctor.database()
    except doctor.CheckFailed as failure:
        raise CommandError(f"The database is not ready: {failure}") from None


def collect_static() -> None:
    with _startup_lock():
        call_command("collectstatic", verbosity=0, interactive=False)


@contextmanager
def _startup_lock() -> Iterator[None]:
    """Make processes that start together take turns, across machines too on PostgreSQL."""
    with (settings.DATA_DIR / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
        finally:
            connection.close()
