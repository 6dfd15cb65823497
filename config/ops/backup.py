"""A backup: one zip file with every table as JSON lines, the migrations applied, and the keys.

It is the same for SQLite and PostgreSQL, so it can move a site from one to the other. The tables
are written as they are stored, so the release that made them can restore them.
"""

import itertools
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from django.db.models import Model

from config import environment, scratch_files
from games.models import Address

from . import causes, database, keys, scratch_database

FORMAT = 1
_PAGE = 100  # few, since a row can hold a whole game
_SIGNS_OF_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),  # from the zip file
    *(KeyError, ValueError, TypeError, ValidationError, DatabaseError),  # from what it holds
)


def write(path: Path, *, check: bool = True, its_keys: keys.Keys | None = None) -> None:
    """Write a backup of the site, which may be running. The file appears only when complete."""
    try:
        if path.exists() and not _may_be_replaced(path):
            raise CommandError(f"{path} exists, and is no backup. Choose another name.")
        with scratch_files.private_file(path) as draft:
            _write_archive(draft, its_keys or keys.in_use())
            if check:
                fault = "The backup failed its check, so it was not kept"
                with scratch_database.opened(path.parent), _explaining(fault, path.parent):
                    _load(draft, report=lambda line: None)
    except OSError as error:
        raise CommandError(causes.of_disk(error, path)) from None


@contextmanager
def staged(path: Path, report: Callable[[str], None]) -> Iterator[keys.Keys]:
    """Load a backup into the scratch database, bring it up to date there, and give its keys.

    `report` is told how far a large one has come.
    """
    with scratch_database.opened(settings.DATA_DIR):
        try:
            with _explaining(f"{path} is damaged, or no backup", settings.DATA_DIR):
                its_keys = _load(path, report)
                database.migrate(scratch_database.ALIAS)
                keys.remember(its_keys, using=scratch_database.ALIAS)
                # That another machine could fetch the site's address says nothing of this one.
                Address.objects.using(scratch_database.ALIAS).delete()
        except OSError as error:
            raise CommandError(f"Can't read {path}: {error}. Nothing was changed.") from None
        yield its_keys


def keys_in(path: Path) -> keys.Keys:
    try:
        with _explaining(f"{path} is damaged, or no backup", path.parent), ZipFile(path) as archive:
            return _keys_of(_manifest(archive))
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error}. Nothing was changed.") from None


def is_for_this_release(path: Path) -> bool:
    """Whether this is a backup from this release or an earlier one."""
    try:
        with ZipFile(path) as archive:
            return not _is_from_a_later_release(_manifest(archive))
    except (OSError, *_SIGNS_OF_DAMAGE):
        return False


def have_same_contents(*paths: Path) -> bool:
    def checksums(path: Path) -> frozenset[tuple[str, int]]:
        with ZipFile(path) as archive:
            return frozenset((member.filename, member.CRC) for member in archive.infolist())

    try:
        return len(set(map(checksums, paths))) == 1
    except BadZipFile:
        return False


def _may_be_replaced(path: Path) -> bool:
    """Whether this is an earlier backup, or an empty file such as mktemp makes."""
    if not path.is_file():
        return False
    try:
        with ZipFile(path) as archive:
            return {"format", "migrations", "keys"} <= set(_manifest(archive))
    except _SIGNS_OF_DAMAGE:
        return path.stat().st_size == 0


def _write_archive(path: Path, its_keys: keys.Keys) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive, _snapshot():
        migrations = database.applied_migrations()
        tables = {}
        for model in database.models_after(migrations):
            count = 0
            with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
                for row in _rows(model):
                    member.write(json.dumps(row, default=str).encode() + b"\n")
                    count += 1
            tables[model._meta.db_table] = {"columns": _columns(model), "rows": count}
        manifest = {
            "format": FORMAT,
            "migrations": sorted(migrations),
            "tables": tables,
            "keys": {name.lower(): key for name, key in its_keys.items()},
        }
        archive.writestr("manifest.json", json.dumps(manifest, sort_keys=True))


def _load(path: Path, report: Callable[[str], None]) -> keys.Keys:
    """Load a backup into the scratch database, whose constraints check it. Return its keys."""
    with ZipFile(path) as archive:
        manifest = _manifest(archive)
        if _is_from_a_later_release(manifest):
            raise CommandError("That backup is from a later release. Upgrade first.")
        its_keys = _keys_of(manifest)
        models = scratch_database.make_tables(_migrations(manifest))
        tables = manifest["tables"]
        if not tables or set(tables) != {model._meta.db_table for model in models}:
            raise ValueError("its tables don't match its migrations")
        total = sum(table["rows"] for table in tables.values())
        read = itertools.count(1)

        def rows_in(lines: Iterable[bytes]) -> Iterator[list[Any]]:
            for line in lines:
                if (done := next(read)) % settings.ROWS_BETWEEN_REPORTS == 0:
                    report(f"{done:,} of {total:,} rows read")
                yield json.loads(line)

        with transaction.atomic(scratch_database.ALIAS):
            for model in models:
                table = tables[model._meta.db_table]
                with archive.open(f"{model._meta.db_table}.jsonl") as member:
                    scratch_database.load(model, table["columns"], rows_in(member))
                if model._base_manager.using(scratch_database.ALIAS).count() != table["rows"]:
                    raise ValueError("rows are missing")
    return its_keys


@contextmanager
def _explaining(fault: str, folder: Path) -> Iterator[None]:
    """Turn a failure to load a backup in this folder into one line."""
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        detail = str(error).strip("\"'").partition("\n")[0][:120]
        cause = f"{fault} ({detail})."
        if causes.is_of_the_disk(error):
            no_room = f"Can't unpack it in {folder} ({error}). Make room on that disk."
            cause = causes.of_folder(folder) or no_room
        raise CommandError(f"{cause} Nothing was changed.") from None


def _manifest(archive: ZipFile) -> dict[str, Any]:
    return json.loads(archive.read("manifest.json"))


def _keys_of(manifest: dict[str, Any]) -> keys.Keys:
    found = {name: manifest["keys"][name.lower()] for name in environment.KEYS}
    if not all(isinstance(key, str) and key for key in found.values()):
        raise ValueError("a key is missing")
    return found


def _migrations(manifest: dict[str, Any]) -> set[database.Migration]:
    return {(app, name) for app, name in manifest["migrations"]}


def _is_from_a_later_release(manifest: dict[str, Any]) -> bool:
    return manifest["format"] != FORMAT or not _migrations(manifest) <= database.known_migrations()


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
    with closing(connection), transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
