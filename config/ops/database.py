"""The database as a whole, at whatever release: what it holds, and whether it is sound."""

import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.core.cache import caches
from django.core.management import call_command
from django.core.management.commands import migrate as django_migrate
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User

from . import causes

# A migration's app and name.
Migration = tuple[str, str]


def name() -> str:
    return str(connection.settings_dict["NAME"])


def files() -> list[Path]:
    """SQLite's file, and then the two that it may keep beside it. PostgreSQL has none."""
    if connection.vendor != "sqlite":
        return []
    return [Path(name() + ending) for ending in ("", "-wal", "-shm")]


def has_table(model: type[Model]) -> bool:
    return not _is_missing() and model._meta.db_table in connection.introspection.table_names()


def has_people() -> bool:
    return has_table(User) and User.objects.exists()


def applied_migrations() -> set[Migration]:
    """The migrations that the database has had. There are none if it is missing or empty."""
    return set() if _is_missing() else set(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[Migration]:
    """The migrations that this release has."""
    return set(_loader().disk_migrations)


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    """A model for each table, as it is after these migrations."""
    state = _loader().project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy]


def size() -> int:
    """How many bytes the database takes."""
    if connection.vendor == "sqlite":
        return sum(file.stat().st_size for file in files() if file.exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def damage() -> str | None:
    """Read all of an SQLite database, and give the first thing that is wrong with it."""
    if connection.vendor != "sqlite" or _is_missing():
        return None
    try:
        # A connection of its own has no pages cached from before the damage.
        with closing(sqlite3.connect(name())) as reader:
            (verdict,) = reader.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error) if causes.is_damage(error) else None
    return None if verdict == "ok" else verdict.splitlines()[-1]


def was_damaged_lately() -> bool:
    """Whether the last check found damage. Checks take at most a hundredth of the time."""
    recent = caches["local"]
    if recent.add("is_damaged", False, timeout=600):
        began = time.monotonic()
        is_damaged = bool(damage())
        recent.set("is_damaged", is_damaged, timeout=100 * (time.monotonic() - began))
        return is_damaged
    return recent.get("is_damaged", False)


@contextmanager
def left_untouched() -> Iterator[None]:
    """Let the block read the database without changing its files.

    When its last connection closes, SQLite moves what a killed site has left in the WAL into the
    main file. A read-only connection can't, so one is kept open until the others have closed.
    """
    if not files() or _is_missing() or not files()[1].exists():
        yield
        return
    with closing(sqlite3.connect(f"{files()[0].resolve().as_uri()}?mode=ro", uri=True)) as last:
        with suppress(sqlite3.DatabaseError):
            last.execute("PRAGMA schema_version")
        with closing(connection):
            yield


@contextmanager
def all_or_nothing(alias: str = "default") -> Iterator[None]:
    """One transaction, in which tables can be made and changed."""
    # SQLite changes tables only with foreign keys off, and can't turn them off in a transaction.
    with connections[alias].constraint_checks_disabled(), transaction.atomic(alias):
        yield


def migrate(alias: str = "default") -> None:
    """Apply all of this release's migrations, or none of them if one fails."""
    with all_or_nothing(alias):
        call_command(_Migrate(alias), database=alias, verbosity=0, interactive=False)


def drop_tables() -> None:
    """Drop the site's tables from PostgreSQL, also those that only a later release knows."""
    apps = {app for app, _ in applied_migrations() | known_migrations()}
    prefixes = ("django_", *(f"{app}_" for app in apps))
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table == "cache" or table.startswith(prefixes):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")


class _Migrate(django_migrate.Command):
    """Django's `migrate`, for use inside a transaction."""

    def __init__(self, alias: str) -> None:
        super().__init__()
        self.connection = connections[alias]

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL won't change a table while checks of its rows wait for the commit.
        if action == "apply_start" and self.connection.vendor == "postgresql":
            self.connection.check_constraints()


def _is_missing() -> bool:
    """Whether SQLite's file is missing or empty. Connecting to it would then make a database."""
    return any(not file.exists() or not file.stat().st_size for file in files()[:1])


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)
