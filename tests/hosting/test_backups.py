"""The daily backups, what a backup may replace, and what a restore accepts."""

import json
import os
import shutil
import zipfile
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection, connections

from accounts.models import User
from config.ops import backup, backup_folder, daily_backup
from games.models import Game
from tests.support.pages import text_of
from tests.support.tables import account, browser_of

from .host import LAST_RELEASE, SAVED, contents_of

DAY = timedelta(days=1)


def admins_front_page():
    return browser_of(account(is_staff=True, is_superuser=True)).get("/admin/")


def test_one_is_made_a_day_and_seven_are_kept_while_a_copy_apart_lasts_a_month(host, clock, client):
    copy = backup_folder.keep_copy("before-upgrade")
    made = []
    # A copy of the first is as good as a new one here, and quicker.
    with patch.object(backup, "write", lambda path: shutil.copy(copy, path)):
        for _ in range(30):
            clock.shift(DAY)
            assert backup_folder.is_due()
            made.insert(0, backup_folder.make_daily())
            assert (backup_folder.is_due(), backup_folder.make_daily()) == (False, made[0])
            backup_folder.clear_kept()
    assert (backup_folder.daily(), host.kept()) == (made[:7], [copy])
    clock.shift(60)
    backup_folder.clear_kept()
    assert host.kept() == []
    assert f"ok   backups: the latest is {made[0]}" in host.doctor()
    assert client.get("/health").json()["latest_backup"] == made[0].name
    assert "Latest backup Feb. 10, 2027, noon" in text_of(admins_front_page())
    clock.shift(3 * DAY)
    assert "FIX  backups: None is recent" in host.doctor()
    privacy = text_of(client.get("/privacy/"))
    assert ("has made 7 more" in privacy, "for 30 days after that" in privacy) == (True, True)


def test_a_copy_apart_stays_for_as_long_as_there_is_no_later_backup(host, clock):
    backup_folder.make_daily()
    clock.shift(60)
    copy = backup_folder.keep_copy("before-upgrade")
    clock.shift(90 * DAY)
    backup_folder.clear_kept()
    assert host.kept() == [copy]


def test_with_too_little_room_none_is_made_and_the_host_is_told(host, client, monkeypatch):
    with monkeypatch.context() as small_disk:
        small_disk.setattr(backup_folder, "SPARE_BYTES", shutil.disk_usage(host.data).total)
        assert "Make room on its disk" in host.refusal("backup", "--daily")
    # The real process, which finds no site in the tests' own DATA_DIR.
    assert not daily_backup.look()
    assert "daily backup fails" in " ".join(client.get("/health").json()["problems"])
    assert "FIX  backups: The daily backup fails, and there is none yet." in host.doctor()
    assert "There is no site in" in text_of(admins_front_page())
    host.run("backup", "--daily")
    assert "ok   backups" in host.doctor()


@pytest.mark.stack
def test_moves_go_on_during_a_backup_which_is_of_one_moment(host):
    rows = backup._rows

    def rows_while_others_write(model):
        with closing(connections.create_connection("default")) as other:
            if model._meta.db_table == "games_move":
                other.cursor().execute("UPDATE accounts_user SET name = 'Later'")
                other.cursor().execute("UPDATE games_game SET title = 'Later'")
        return rows(model)

    with patch.object(backup, "_rows", rows_while_others_write):
        file = backup_folder.make_daily()
    assert Game.objects.filter(title="Later").count() == 3
    assert "Later" not in str(contents_of(file))


def test_a_backup_that_could_not_be_restored_replaces_nothing(sqlite, host):
    host.run("backup", file := host.data / "site.zip")
    with connection.constraint_checks_disabled():
        connection.cursor().execute("DELETE FROM accounts_user")
    assert "failed its check" in host.refusal("backup", file)


def test_a_backup_replaces_only_an_earlier_backup(host):
    others = host.folder / "others"
    others.mkdir()
    with zipfile.ZipFile(others / "photos.zip", "w") as photos:
        photos.writestr("cabin.jpg", "…")
    with zipfile.ZipFile(others / "add-on.zip", "w") as add_on:
        add_on.writestr("manifest.json", "{}")
    os.mkfifo(others / "pipe")
    for other in [*others.iterdir(), host.data / "secret_key"]:
        assert "is no backup" in host.refusal("backup", other)
    earlier = shutil.copy(SAVED / LAST_RELEASE / "backup.zip", others)
    host.run("backup", earlier)
    assert "config_keyfingerprint" in contents_of(earlier)[1]


@pytest.mark.stack
def test_a_site_is_restored_only_when_told_to_and_only_from_a_sound_backup(host):
    host.run("backup", good := host.folder / "good.zip")
    later = account("Later")
    assert "--overwrite" in host.refusal("restore", good)
    whole = good.read_bytes()
    with zipfile.ZipFile(good) as archive:
        inside = archive.getinfo("games_hand.jsonl").header_offset + 100
        manifest = json.loads(archive.read("manifest.json"))
    bad = host.folder / "bad.zip"
    flipped = whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :]
    for damaged in (b"", whole[:-100], flipped):
        bad.write_bytes(damaged)
        assert "Nothing was changed" in host.refusal("restore", bad, "--overwrite")
    for migrations, cause in (([], "no backup"), ([["games", "9999"]], "a later release")):
        with zipfile.ZipFile(bad, "w") as archive:
            archive.writestr("manifest.json", json.dumps(manifest | {"migrations": migrations}))
        assert cause in host.refusal("restore", bad, "--overwrite")
    assert User.objects.contains(later)
    assert host.run("restore", good, "--overwrite") == "Restored.\n"
    assert not User.objects.contains(later)
    (copy,) = host.kept()
    assert "Later" in str(contents_of(copy))


def test_a_restore_brings_the_keys_back_and_names_a_setting_that_hides_one(host, monkeypatch):
    own = (host.data / "vapid_key").read_text()
    (host.data / "vapid_key").write_bytes(b"\xff")
    monkeypatch.setenv("SECRET_KEY", "x" * 50)
    said = host.run("restore", SAVED / LAST_RELEASE / "backup.zip", "--overwrite")
    assert ("Unset SECRET_KEY" in said, (host.data / "vapid_key").read_text()) == (True, own)
    monkeypatch.delenv("SECRET_KEY")
    host.start()
