"""A site with a DATA_DIR and a database of its own, whose commands run in the test's process."""

import io
import json
import os
import shutil
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch
from zipfile import ZipFile

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.test import override_settings

from config import cli, environment
from config.ops import database, keys, locks, startup
from tests.support import stack
from tests.support.site import ROOT

SAVED = ROOT / "tests/saved"
RELEASES = sorted(path.parent.name for path in SAVED.glob("*/people.txt"))
LAST_RELEASE = "2e3def5"
POSTGRES = os.environ.get("TEST_DATABASE_URL")


class Host:
    def __init__(self, folder, copy_of=None):
        self.folder = folder
        self.data = folder / "data"
        if copy_of:
            shutil.copytree(copy_of.data, self.data)
        self.data.mkdir(parents=True, exist_ok=True)
        self.url = stack.new_database(POSTGRES, copy_of and copy_of.url) if POSTGRES else ""

    @contextmanager
    def in_use(self):
        """Make this the site that Django's settings and its connection lead to."""
        with patch.dict(os.environ, DATABASE_URL=self.url):
            own = connections.configure_settings({"default": environment.database(self.data)})
        usual = connections["default"]
        with (
            override_settings(DATA_DIR=self.data),
            patch.dict(connections.settings, own),
            patch.object(locks, "STOPPING_SECONDS", 0.5),
            patch("django.setup"),
        ):
            connections["default"] = connections.create_connection("default")
            self._begin_a_process()
            try:
                yield self
            finally:
                connection.close()
                connections["default"] = usual
                ContentType.objects.clear_cache()

    def start(self, **options):
        """All that `serve` does to the data."""
        self._begin_a_process()
        startup.prepare(**options)

    def run(self, *arguments):
        status, output, errors = self._type(arguments)
        assert not status, errors
        return output

    def failure(self, *arguments):
        """The one line with which a command fails."""
        status, _, errors = self._type(arguments)
        assert (bool(status), len(errors.splitlines())) == (True, 1), errors
        return errors

    def refusal(self, *arguments):
        """The one line with which a command fails, having changed no file and no table."""
        before = self.contents()
        line = self.failure(*arguments)
        assert self.contents() == before
        return line

    def doctor(self):
        return self._type(["doctor"])[1]

    def contents(self):
        connection.close()
        files = (file for file in self.data.rglob("*") if file.is_file())
        found = {file: file.read_bytes() for file in files if not file.name.endswith("-shm")}
        return found, POSTGRES and connection.introspection.table_names()

    def kept(self):
        return sorted(self.data.glob("backups/kept/*"))

    def lose_the_database(self):
        if POSTGRES:
            database.drop_tables()
        connection.close()
        for file in database.files():
            file.unlink(missing_ok=True)

    def zero_a_page(self):
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'games_move'"
        (page,) = connection.cursor().execute(query).fetchone()
        connection.close()
        with database.files()[0].open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))

    def unpack(self, release):
        """Become the site that was saved at this release, with that release's tables."""
        shutil.unpack_archive(SAVED / release / "data.zip", self.data)
        if POSTGRES:
            (self.data / "db.sqlite3").unlink()
            _fill_postgresql(*contents_of(SAVED / release / "backup.zip"))

    def _type(self, arguments):
        self._begin_a_process()
        output, errors, status = io.StringIO(), io.StringIO(), 0
        argv = ["manage.py", *map(str, arguments)]
        with patch.object(sys, "argv", argv), redirect_stdout(output), redirect_stderr(errors):
            try:
                cli.main()
            except SystemExit as exit:
                status = exit.code
        keys.reload()
        return status, output.getvalue(), status if isinstance(status, str) else errors.getvalue()

    def _begin_a_process(self):
        connection.close()
        for name in environment.KEYS:
            setattr(settings, name, environment.key(name, self.data))


def contents_of(backup):
    """A backup's manifest, and each table's rows as dictionaries."""
    with ZipFile(backup) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        rows = {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{name}.jsonl").splitlines()
            ]
            for name, table in manifest.pop("tables").items()
        }
    return manifest, rows


def _fill_postgresql(manifest, rows):
    last_of_each_app = dict(sorted(manifest["migrations"]))
    state = MigrationExecutor(connection).migrate(list(last_of_each_app.items()))
    models = state.apps.get_models(include_auto_created=True)
    with database.all_or_nothing():
        for model in models:
            fields = {field.attname: field for field in model._meta.concrete_fields}
            model._base_manager.bulk_create(
                model(**{name: fields[name].to_python(value) for name, value in row.items()})
                for row in rows[model._meta.db_table]
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            connection.cursor().execute(statement)
