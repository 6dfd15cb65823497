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
    """Each open tab holds one, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))


def check_port() -> None:
    # granian shares its port with whoever else allows that, so it would not notice another site.
    family = socket.AF_INET6 if ":" in settings.HOST else socket.AF_INET
    try:
        socket.create_server((settings.HOST, settings.PORT), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise CommandError(
            f"Can't listen on {settings.HOST}:{settings.PORT}: {cause}. Set another PORT or HOST."
        ) from None


def exit_when_keys_change() -> None:
    """A restore may bring other keys, and links and pushes signed with the old would be dead."""
    folder = settings.DATA_DIR
    keys = (settings.SECRET_KEY, settings.VAPID_KEY)

    def watch() -> None:
        while (environment.secret_key(folder), environment.vapid_key(folder)) == keys:
            time.sleep(1)
        logging.getLogger(__name__).warning("The keys have changed, so this process starts anew.")
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def migrate() -> None:
    try:
        with _one_at_a_time():
            call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        cure = "Check DATABASE_URL."
        if connection.vendor == "sqlite":
            file = connection.settings_dict["NAME"]
            cure = f"If it is damaged, move {file}* aside, and restore a backup."
        raise CommandError(f"Can't use the database ({cause}). {cure}") from None


def require_site() -> None:
    """For a command that must not quietly make an empty site, or change an older one."""
    try:
        doctor.database()
    except doctor.Ailment as ailment:
        raise CommandError(f"The database is not ready: {ailment}") from None


def collect_static() -> None:
    with _one_at_a_time():
        call_command("collectstatic", verbosity=0, interactive=False)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with (settings.DATA_DIR / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
        finally:
            connection.close()
