"""What a release has stored opens whole, and an upgrade can be taken back."""

import os
from contextlib import closing
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from config.ops import backup_folder, database, locks
from games.models import Game
from tests.support.pages import forms_of
from tests.support.tables import deliver, finish

from .host import LAST_RELEASE, POSTGRES, RELEASES, SAVED, contents_of

pytestmark = pytest.mark.stack
each_release = pytest.mark.parametrize("release", RELEASES)


@pytest.fixture
def soon_after_it_was_saved(release):
    (heartbeat,) = contents_of(SAVED / release / "backup.zip")[1]["games_heartbeat"]
    with time_machine.travel(datetime.fromisoformat(heartbeat["seen_at"]) + timedelta(minutes=5)):
        yield


def assert_everybody_is_let_in(release):
    for line in (SAVED / release / "people.txt").read_text().splitlines():
        link, cookie = line.split()
        table = link[link.index("/g/") :]
        browser, other_browser = Client(), Client()
        browser.cookies.load(cookie)
        assert browser.get(table).status_code == 200
        (form,) = forms_of(other_browser.get(link).text)
        assert other_browser.post(link, form.hidden, follow=True).redirect_chain == [(table, 302)]


def assert_holds_what_the_release_itself_wrote(backup, release):
    """So that release can restore it."""
    manifest, tables = contents_of(backup)
    its_manifest, its_tables = contents_of(SAVED / release / "backup.zip")
    assert manifest == its_manifest
    assert tables == its_tables


@each_release
def test_a_site_in_mid_war_is_copied_first_and_then_notifies_and_finishes(
    release, old_host, smtp, soon_after_it_was_saved, caplog
):
    old_host.start()
    (copy,) = old_host.kept()
    assert_holds_what_the_release_itself_wrote(copy, release)
    assert str(copy) in caplog.text
    assert_everybody_is_let_in(release)
    deliver()
    assert any("needs your roll" in mail.subject for mail in smtp.mails)
    assert {finish(game).status for game in Game.objects.all()} == {"finished"}
    assert "3 games checked, 0 with faults" in old_host.run("audit")


@each_release
def test_a_releases_backup_opens_whole(release, new_host, soon_after_it_was_saved):
    assert new_host.run("restore", SAVED / release / "backup.zip") == "Restored.\n"
    assert_everybody_is_let_in(release)
    assert "3 games checked, 0 with faults" in new_host.run("audit")


@each_release
def test_before_the_restart_a_backup_is_of_the_data_as_it_is(release, old_host):
    before = old_host.contents()
    old_host.run("backup", file := old_host.folder / "site.zip")
    assert_holds_what_the_release_itself_wrote(file, release)
    assert old_host.contents() == before


@each_release
def test_the_first_start_after_an_upgrade_notices_lost_keys_and_a_lost_database(release, old_host):
    key = old_host.data / "secret_key"
    own = key.read_text()
    key.unlink()
    assert "has no readable secret_key" in old_host.refusal("migrate")
    key.write_text("x" * 50)
    assert "not the site's keys" in old_host.refusal("migrate")
    key.write_text(own)
    old_host.lose_the_database()
    assert "missing or empty" in old_host.refusal("migrate")


def test_a_damaged_database_is_not_migrated(sqlite, old_host):
    old_host.zero_a_page()
    assert "is damaged" in old_host.refusal("migrate")


def test_nothing_migrates_or_replaces_the_tables_under_a_running_site(old_host):
    backup = SAVED / LAST_RELEASE / "backup.zip"
    commands = (["audit"], ["createsuperuser"], ["demo"], ["restore", backup, "--overwrite"])
    # A site of an earlier release shows only by its connection.
    with closing(connections.create_connection("default")) as its_connection:
        its_connection.cursor().execute("SELECT 1 FROM games_game")
        for command in commands:
            assert "a running site" in old_host.failure(*command)
    claim = locks.claim_data_dir(alone=False)
    assert "a running site" in old_host.refusal("migrate", "games")
    os.close(claim)
    assert (old_host.kept(), "config" in dict(database.applied_migrations())) == ([], False)
    old_host.run(*commands[-1])
    assert "3 games checked, 0 with faults" in old_host.run("audit")


@pytest.mark.skipif(not POSTGRES, reason="real stack only")
def test_a_site_that_keeps_no_connection_shows_by_its_heartbeat(old_host):
    connection.settings_dict["CONN_MAX_AGE"] = 0
    beat = "UPDATE games_heartbeat SET seen_at = clock_timestamp()"
    connection.cursor().execute(beat)
    with patch.object(locks.time, "sleep", lambda _: connection.cursor().execute(beat)):
        assert "a running site" in old_host.refusal("migrate")
    connection.cursor().execute(f"{beat} - interval '12.5 seconds'")
    old_host.start()


def test_an_upgrade_that_fails_again_and_again_changes_nothing_and_keeps_one_copy(old_host):
    dailies = [backup_folder.make_daily()]
    applied = database.applied_migrations()
    last = max(database.known_migrations() - applied)
    record = MigrationRecorder.record_applied

    def fail_at_the_last(recorder, *migration):
        if (recorder.connection.alias, migration) == ("default", last):
            raise ValueError("a fault in a migration")
        record(recorder, *migration)

    with patch.object(MigrationRecorder, "record_applied", fail_at_the_last):
        for _ in range(2):
            assert "(ValueError: a fault in a migration)" in old_host.failure("migrate")
    (copy,) = old_host.kept()
    assert (database.applied_migrations(), backup_folder.daily()) == (applied, dailies)
    assert_holds_what_the_release_itself_wrote(copy, LAST_RELEASE)
