"""A backup: one zip file with every table as JSON lines, the migrations applied, and the keys.

It is the same for SQLite and PostgreSQL, so it can move a site from one to the other.
"""

import itertools
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from . import causes, scratch, stage

FORMAT = 1
_KEYS = {"secret_key": "SECRET_KEY", "vapid_key": "VAPID_KEY"}
_PAGE = 100  # few, since a row can hold a whole game
_SIGNS_OF_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),  # from the zip file
    *(KeyError, ValueError, TypeError, ValidationError, DatabaseError),  # from what it holds
)


def write(path: Path) -> None:
    """Write a backup of the site, which may be running, to this path."""
    if path.exists() and not _may_be_replaced(path):
        raise CommandError(f"{path} exists, and is no backup. Choose another name.")
    _check_keys()
    with (
        scratch.private_file(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED) as archive,
        _snapshot(),
    ):
        tables = {}
        for model in apps.get_models(include_auto_created=True):
            count = 0
            with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
                for row in _rows(model):
                    member.write(json.dumps(row, default=str).encode() + b"\n")
                    count += 1
            tables[model._meta.db_table] = {"columns": _columns(model), "rows": count}
        manifest = {
            "format": FORMAT,
            "migrations": sorted(MigrationRecorder(connection).applied_migrations()),
            "tables": tables,
            "keys": _current_keys(),
        }
        archive.writestr("manifest.json", json.dumps(manifest))


def _may_be_replaced(path: Path) -> bool:
    """Whether this is an earlier backup, or an empty file such as mktemp makes."""
    if not path.is_file():
        return False
    try:
        with ZipFile(path) as archive:
            return {"format", "migrations", "keys"} <= set(
                json.loads(archive.read("manifest.json"))
            )
    except _SIGNS_OF_DAMAGE:
        return path.stat().st_size == 0


def _current_keys() -> dict[str, str]:
    return {name: getattr(settings, setting) for name, setting in _KEYS.items()}


def _check_keys() -> None:
    """Refuse to back up keys that did not sign the newest session.

    With the database but not its DATA_DIR, the keys are new ones that would kill every link.
    """
    try:
        if newest := Session.objects.order_by("-expire_date").first():
            signing.loads(newest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        raise CommandError(
            "These are not the site's keys. Set DATA_DIR, or SECRET_KEY and VAPID_KEY, as for the "
            "site. If you have changed SECRET_KEY on purpose, sign in once first."
        ) from None


def restore(path: Path, report: Callable[[str], None] = lambda line: None) -> list[str]:
    """Replace the site's data and keys with a backup's. Return the names of the changed keys.

    The backup is first loaded into a scratch database and migrated there. So a damaged one
    overwrites nothing, and one from an earlier release is brought up to date. `report` is told
    how far a large one has come.
    """
    with stage.opened():
        try:
            with ZipFile(path) as archive:
                keys = _load_into_stage(archive, report)
        except OSError as error:
            raise CommandError(f"Can't read {path}: {error}. Nothing was changed.") from None
        except _SIGNS_OF_DAMAGE as error:
            if causes.is_of_the_disk(error):
                cause = causes.of_folder(settings.DATA_DIR) or (
                    f"Can't unpack it in {settings.DATA_DIR} ({error}). Make room on that disk."
                )
                raise CommandError(f"{cause} Nothing was changed.") from None
            cause = str(error).strip("\"'")[:120]
            raise CommandError(
                f"{path} is damaged, or no backup ({cause}). Nothing was changed."
            ) from None
        own = _current_keys()
        changed = [name for name in _KEYS if keys[name] != own[name]]
        with _new_key_files(keys | {f"{name}.old": own[name] for name in changed}):
            stage.replace_site()
    return [_KEYS[name] for name in changed]


@contextmanager
def _new_key_files(keys: dict[str, str]) -> Iterator[None]:
    """Write these now, and put them in place at the end, so no full disk parts data from keys."""
    with ExitStack() as drafts:
        for name, key in keys.items():
            file = drafts.enter_context(scratch.private_file(settings.DATA_DIR / name))
            file.write(f"{key}\n".encode())
            file.flush()
        yield


def _load_into_stage(archive: ZipFile, report: Callable[[str], None]) -> dict[str, str]:
    """Check a backup, load it into the scratch database and migrate it. Return its keys."""
    manifest = json.loads(archive.read("manifest.json"))
    executor = MigrationExecutor(connections[stage.ALIAS])
    applied = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] != FORMAT or not set(applied) <= executor.loader.disk_migrations.keys():
        raise CommandError("That backup is from a later release. Upgrade first.")
    last_of_each_app = dict(sorted(applied))
    schema = executor.migrate(list(last_of_each_app.items()))
    models = schema.apps.get_models(include_auto_created=True)
    if not applied or not set(manifest["tables"]) <= {model._meta.db_table for model in models}:
        raise ValueError("its tables don't match its migrations")
    keys = {name: manifest["keys"][name] for name in _KEYS}
    if not all(isinstance(key, str) and key for key in keys.values()):
        raise ValueError("a key is missing")
    total = sum(table["rows"] for table in manifest["tables"].values())
    read = itertools.count(1)

    def rows_in(lines: Iterable[bytes]) -> Iterator[list[Any]]:
        for line in lines:
            if (done := next(read)) % settings.ROWS_BETWEEN_REPORTS == 0:
                report(f"{done:,} of {total:,} rows read")
            yield json.loads(line)

    with transaction.atomic(stage.ALIAS):
        for model in models:
            table = manifest["tables"][model._meta.db_table]
            with archive.open(f"{model._meta.db_table}.jsonl") as member:
                stage.load(model, table["columns"], rows_in(member))
            if model._base_manager.using(stage.ALIAS).count() != table["rows"]:
                raise ValueError("rows are missing")
    call_command("migrate", database=stage.ALIAS, verbosity=0)
    if total >= settings.ROWS_BETWEEN_REPORTS:
        report("The backup is sound. Moves wait while it is put in place.")
    return keys


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _rows(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    """A table's rows, read a page at a time."""
    rows = model._base_manager.order_by("pk").values_list(*_columns(model))
    key = _columns(model).index(model._meta.pk.attname)
    page = list(rows[:_PAGE])
    while page:
        yield from page
        page = list(rows.filter(pk__gt=page[-1][key])[:_PAGE])


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read the database as of one moment, without holding up a running site's moves."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
    connection.close()
