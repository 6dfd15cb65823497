"""A start knows whether the database, the keys and the release belong together."""

import os
import re
import shlex
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from config.ops import backup_folder, database, keys, locks, startup
from games.models import Game

from .host import SAVED, contents_of

# Each of these looks at the site before it does anything.
COMMANDS = ("migrate", "demo", "audit", "createsuperuser", "backup")


def refusal_of_all(host):
    (line,) = {host.refusal(command).strip() for command in COMMANDS}
    assert f"FIX  database: {line}" in host.doctor()
    return line


def advised_restore(line):
    return shlex.split(re.search(r"`\S+ (restore .*?)`", line)[1])


def follow_the_way_back(host, line):
    assert host.run(*advised_restore(line)) == "Restored.\n"
    assert "3 games checked, 0 with faults" in host.run("audit")


def test_only_a_first_start_makes_the_keys_and_the_database(new_host):
    new_host.run("check")
    new_host.doctor()
    for command in ("audit", "backup"):
        assert "There is no site in" in new_host.refusal(command)
    assert list(new_host.data.iterdir()) == []
    new_host.start()
    made = new_host.contents()
    new_host.start()
    assert new_host.contents() == made
    # As a process that read its settings before another had stored the keys.
    settings.SECRET_KEY = "made up"
    startup.prepare()
    assert f"{settings.SECRET_KEY}\n" == (new_host.data / "secret_key").read_text()


@pytest.mark.parametrize("key", [pytest.param("secret_key", marks=pytest.mark.stack), "vapid_key"])
def test_a_missing_or_spoilt_key_or_another_sites_stops_the_start(host, key):
    file = host.data / key
    own = file.read_text()
    file.unlink()
    assert f"has no readable {key}" in refusal_of_all(host)
    for spoilt in (b"", b"\xff" * 50):
        file.write_bytes(spoilt)
        assert f"has no readable {key}" in host.refusal("migrate")
    file.write_text("x" * 43)
    assert re.search(f"not used with this {file}.*--start-over", host.refusal("migrate"))
    with pytest.raises(SystemExit, match="not the site's keys"):
        keys.stop_if_wrong()
    file.write_text(own)
    host.start()


def test_a_key_may_move_to_the_environment_but_not_change_on_the_way(host, monkeypatch):
    key = (host.data / "secret_key").read_text().strip()
    (host.data / "secret_key").unlink()
    monkeypatch.setenv("SECRET_KEY", f'"{key}"')
    assert "SECRET_KEY (where any quotes count)" in host.refusal("migrate")
    monkeypatch.setenv("SECRET_KEY", key)
    host.start()
    assert not (host.data / "secret_key").exists()


def test_starting_over_with_new_keys_keeps_the_games_and_can_be_undone(host):
    daily = backup_folder.make_daily()
    own = (host.data / "secret_key").read_text()
    (host.data / "secret_key").unlink()
    host.start(start_over=True)
    host.start()
    assert Game.objects.count() == 3
    assert (host.data / "secret_key").read_text() != own
    former, copy = sorted(host.kept(), key=lambda path: path.is_file())
    assert len(contents_of(copy)[1]["games_game"]) == 3
    host.run("restore", former / daily.name, "--overwrite")
    assert (host.data / "secret_key").read_text() == own


def test_lost_keys_come_back_from_a_backup_and_later_moves_stay(host):
    backup_folder.make_daily()
    User.objects.update(name="Written last")
    (host.data / "secret_key").unlink()
    another_sites = SAVED / "9d00451" / "backup.zip"
    assert "other keys" in host.refusal("restore", another_sites, "--keys-only")
    assert host.run(*advised_restore(host.refusal("migrate"))) == "The keys are restored.\n"
    host.start()
    assert User.objects.first().name == "Written last"


def test_a_restore_after_lost_keys_leaves_no_made_up_keys_in_the_copy(host):
    daily = backup_folder.make_daily()
    own = (host.data / "secret_key").read_text()
    (host.data / "secret_key").unlink()
    host.run("restore", daily, "--overwrite")
    assert backup_folder.latest() == daily
    host.run("restore", host.kept()[0], "--overwrite")
    assert (host.data / "secret_key").read_text() == own


@pytest.mark.stack
def test_a_lost_database_stops_the_start_until_it_is_restored(host):
    backup_folder.make_daily()
    host.run("backup", nightly := host.data / "nightly.zip")
    host.lose_the_database()
    line = refusal_of_all(host)
    assert "is missing or empty" in line
    host.refusal("backup", nightly)
    for file in database.files()[:1]:
        file.touch()
        assert "is missing or empty" in host.refusal("migrate")
    follow_the_way_back(host, line)


def test_a_lost_database_is_noticed_also_with_the_keys_in_the_environment(host, monkeypatch):
    for file in host.data.glob("*_key"):
        monkeypatch.setenv(file.name.upper(), file.read_text())
        file.unlink()
    host.lose_the_database()
    assert "a backup of your own" in host.refusal("migrate")


@pytest.mark.stack
def test_a_database_from_a_later_release_stops_the_start_until_it_is_restored(host):
    daily = backup_folder.make_daily()
    MigrationRecorder(connection).record_applied("games", "9999_later")
    connection.cursor().execute("ALTER TABLE games_game RENAME COLUMN title TO heading")
    connection.cursor().execute("CREATE TABLE games_later (game bigint REFERENCES games_game (id))")
    # This stands for a backup that the later release has made.
    daily.with_name("2999-01-01-000000-daily.zip").touch()
    line = refusal_of_all(host)
    assert ("a later release" in line, str(daily) in line) == (True, True)
    with pytest.raises(ImproperlyConfigured, match="a later release"):
        host.start(start_over=True)
    follow_the_way_back(host, line)
    assert "games_later" not in connection.introspection.table_names()


def test_damage_is_named_with_the_latest_backup_and_a_restore_keeps_the_file(sqlite, host, client):
    daily = backup_folder.make_daily()
    host.zero_a_page()
    damaged = database.files()[0].read_bytes()
    health = client.get("/health")
    named = f"The database is damaged. The latest backup is {daily.name}."
    assert (health.status_code, health.json()["problems"][0]) == (503, named)
    assert str(host.data) not in health.text
    line = refusal_of_all(host)
    assert "is damaged" in line
    follow_the_way_back(host, line)
    assert (host.kept()[0] / "db.sqlite3").read_bytes() == damaged


def test_a_refused_start_leaves_what_a_killed_site_had_in_its_wal(sqlite, host):
    User.objects.update(name="Written last")
    killed = shutil.copytree(host.data, host.folder / "killed")
    connection.close()
    shutil.copytree(killed, host.data, dirs_exist_ok=True)
    (host.data / "vapid_key").unlink()
    host.refusal("migrate")


def test_starting_over_deletes_nothing_and_leaves_a_whole_site_alone(sqlite, host):
    daily = backup_folder.make_daily()
    host.start(start_over=True)
    assert (Game.objects.count(), host.kept()) == (3, [])
    connection.close()
    database.files()[0].write_text("not a database" * 100)
    assert "is damaged" in host.refusal("migrate")
    host.start(start_over=True)
    assert not User.objects.exists()
    (former,) = host.kept()
    assert {file.name for file in former.iterdir()} == {"db.sqlite3", daily.name}


def test_files_with_secrets_are_private_in_a_folder_that_others_can_read(sqlite, old_host):
    old_host.data.chmod(0o755)
    for file in old_host.data.iterdir():
        file.chmod(0o644)
    old_host.start()
    backup_folder.make_daily()
    with closing(sqlite3.connect(database.name())) as site:
        site.execute("UPDATE accounts_user SET name = 'Kari'").connection.commit()
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in old_host.data.rglob("*")}
    assert {"db.sqlite3", "db.sqlite3-wal", "secret_key", "backups"} <= modes.keys()
    assert set(modes.values()) == {0o600, 0o700}


@pytest.mark.parametrize(("first_is_alone", "second_is_alone"), [(1, 1), (1, 0), (0, 1)])
def test_only_web_processes_may_share_a_data_dir(new_host, first_is_alone, second_is_alone):
    claims = [locks.claim_data_dir(alone=first_is_alone)]
    with pytest.raises(CommandError, match="A site is already running on"):
        locks.claim_data_dir(alone=second_is_alone)
    if not first_is_alone:
        claims.append(locks.claim_data_dir(alone=False))
    for claim in claims:
        os.close(claim)
