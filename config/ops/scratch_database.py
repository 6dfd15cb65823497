"""The scratch SQLite database that a backup is tried in, and the copying of rows in and out of it.

Rows go by plain SQL. Making an object of each would take most of a restore's time.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import CharField, DurationField, Field, IntegerField, Model

from config import scratch_files

from . import database

ALIAS = "scratch"


@contextmanager
def opened(parent: Path) -> Iterator[None]:
    """Keep an empty database in this folder under `ALIAS`, and then throw it away."""
    with scratch_files.folder(parent) as folder:
        connections.settings[ALIAS] = connections.settings["default"] | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": f"{folder}/scratch.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        try:
            yield
        finally:
            connections[ALIAS].close()
            del connections[ALIAS], connections.settings[ALIAS]


def make_tables(migrations: Collection[database.Migration]) -> list[type[Model]]:
    """Make the tables that these migrations lead to, which is far quicker than running them."""
    models = database.models_after(migrations)
    with connections[ALIAS].schema_editor() as editor:
        for model in models:
            if not model._meta.auto_created:
                editor.create_model(model)
    call_command("createcachetable", database=ALIAS, verbosity=0)
    recorder = MigrationRecorder(connections[ALIAS])
    for app, name in migrations:
        recorder.record_applied(app, name)
    return models


def load(model: type[Model], columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert a backup's rows into this model's table."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[column] for column in columns]
    converters = [_converter(field) for field in fields]
    values = (
        [None if value is None else to(value) for to, value in zip(converters, row, strict=True)]
        for row in rows
    )
    places = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {_table(model)} ({_names(fields)}) VALUES ({places})"
    connections[ALIAS].cursor().executemany(statement, values)  # type: ignore[arg-type]


def _converter(field: Field) -> Callable[[Any], Any]:
    """What turns this field's values in a backup into SQLite's."""
    if isinstance(getattr(field, "target_field", field), IntegerField):
        return int
    if isinstance(field, CharField):
        return str
    scratch = connections[ALIAS]
    return lambda value: field.get_db_prep_save(field.to_python(value), scratch)


def replace_site(*, new_tables: bool) -> None:
    """Replace the site's rows with those of the scratch database, in one transaction.

    Pass `new_tables` if the site has no tables, or has those of another release.
    """
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    copy = _copy_to_postgresql
    with closing(connection), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            copy = _copy_to_sqlite
            cursor.execute("ATTACH %s AS scratch", [connections[ALIAS].settings_dict["NAME"]])
        with database.all_or_nothing():
            if new_tables:
                database.drop_tables()
                database.migrate()
                connection.check_constraints()  # or PostgreSQL would empty no table
            flush = connection.ops.sql_flush(no_style(), [*tables, "cache"])
            connection.ops.execute_sql_flush(flush)
            for model in models:
                copy(model)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


def _copy_to_sqlite(model: type[Model]) -> None:
    table, names = _table(model), _names(model._meta.concrete_fields)
    connection.cursor().execute(
        f"INSERT INTO main.{table} ({names}) SELECT {names} FROM scratch.{table}"
    )


def _copy_to_postgresql(model: type[Model]) -> None:
    fields = model._meta.concrete_fields
    table, names = _table(model), _names(fields)
    # PostgreSQL reads SQLite's values as they are, except a duration's count of microseconds.
    durations = [at for at, field in enumerate(fields) if isinstance(field, DurationField)]
    rows = connections[ALIAS].cursor().execute(f"SELECT {names} FROM {table}")
    with (
        connection.wrap_database_errors,
        connection.cursor().copy(f"COPY {table} ({names}) FROM STDIN") as copy,
    ):
        for row in map(list, rows):
            for at in durations:
                if row[at] is not None:
                    row[at] = timedelta(microseconds=row[at])
            copy.write_row(row)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _names(fields: Iterable[Field]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
