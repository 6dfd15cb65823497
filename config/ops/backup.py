"""A backup: one zip file with every table as JSON lines, the migrations applied, and the keys.

It is the same for SQLite and PostgreSQL, so it can move a site from one to the other.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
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
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from . import causes, scratch

FORMAT = 1
_KEYS = {"secret_key": "SECRET_KEY", "vapid_key": "VAPID_KEY"}
_STAGE = "stage"
_PAGE = 2000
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
                for row in _rows(model, "default"):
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


def restore(path: Path) -> list[str]:
    """Replace the site's data and keys with a backup's. Return the names of the changed keys.

    The backup is first loaded into a scratch database and migrated there. So a damaged one
    overwrites nothing, and one from an earlier release is brought up to date.
    """
    with _scratch_database():
        try:
            with ZipFile(path) as archive:
                keys = _load_into_stage(archive)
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
            _replace_everything()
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


def _load_into_stage(archive: ZipFile) -> dict[str, str]:
    """Check a backup, load it into the scratch database and migrate it. Return its keys."""
    manifest = json.loads(archive.read("manifest.json"))
    executor = MigrationExecutor(connections[_STAGE])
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
    with transaction.atomic(_STAGE):
        for model in models:
            table = manifest["tables"][model._meta.db_table]
            with archive.open(f"{model._meta.db_table}.jsonl") as member:
                _insert(model, table["columns"], map(json.loads, member), _STAGE)
            if model._base_manager.using(_STAGE).count() != table["rows"]:
                raise ValueError("rows are missing")
    call_command("migrate", database=_STAGE, verbosity=0)
    return keys


@transaction.atomic
def _replace_everything() -> None:
    """Empty the site's database, and copy the scratch database into it."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [*tables, "cache"]))
    for model in models:
        _insert(model, _columns(model), _rows(model, _STAGE), "default")
    for statement in connection.ops.sequence_reset_sql(no_style(), models):
        connection.cursor().execute(statement)


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _rows(model: type[Model], database: str) -> Iterator[tuple[Any, ...]]:
    """A table's rows, read a page at a time."""
    rows = model._base_manager.using(database).order_by("pk").values_list(*_columns(model))
    key = _columns(model).index(model._meta.pk.attname)
    page = list(rows[:_PAGE])
    while page:
        yield from page
        page = list(rows.filter(pk__gt=page[-1][key])[:_PAGE])


def _insert(model: type[Model], columns: list[str], rows: Iterable[Sequence[Any]], to: str) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}

    def to_object(row: Sequence[Any]) -> Model:
        values = zip(columns, row, strict=True)
        return model(**{name: fields[name].to_python(value) for name, value in values})

    objects = map(to_object, rows)
    while batch := list(islice(objects, 1000)):
        model._base_manager.using(to).bulk_create(batch)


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


@contextmanager
def _scratch_database() -> Iterator[None]:
    with scratch.folder(settings.DATA_DIR) as folder:
        connections.settings[_STAGE] = connections.settings["default"] | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": f"{folder}/stage.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        try:
            yield
        finally:
            connections[_STAGE].close()
            del connections[_STAGE], connections.settings[_STAGE]
