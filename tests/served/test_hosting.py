"""Backup, restore, the doctor, and the real stack's own promises."""

import json
import os
import shutil
import stat
import zipfile
from io import BytesIO

import pytest
import requests

from config.ops import doctor
from tests.support.pages import Player, is_roll, play_on, play_the_end
from tests.support.programs import eventually, free_port
from tests.support.site import ROOT, Site

SAVED = sorted(path.parent.name for path in ROOT.glob("tests/saved/*/links.txt"))

pytestmark = pytest.mark.served
real_stack = pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="real stack only")


@pytest.mark.stack
def test_a_running_sqlite_site_moves_to_another_with_its_links_and_push_key(site, tmp_path):
    """On the real stack, the other site is on PostgreSQL."""
    old = Site(tmp_path / "old").start()
    try:
        links = old.demo(2)
        player, form = play_on([Player(link) for link in links], is_roll)
        push_key = player.session.get(old.url + "/me/devices/").json()["key"]
        file = old.folder / old.run("backup").stdout.strip()
    finally:
        old.kill()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    replaced = (site.start().folder / "data" / "secret_key").read_text()
    site.run("restore", file)
    assert (site.folder / "data" / "secret_key.old").read_text() == replaced
    # It was running with other keys. Web processes start anew by themselves.
    eventually(lambda: site.log.count("keys have changed") == min(len(site.parts), 2))
    eventually(lambda: site.status("/healthz") == 200)
    if "worker" in site.parts:
        site.kill("worker")
        site.start("worker")
    player.table = player.table.replace(old.url, site.url)
    assert player.session.get(site.url + "/me/devices/").json()["key"] == push_key
    assert player.send(form).status_code == 200
    play_the_end(site, [Player(link.replace(old.url, site.url)) for link in links])
    site.demo(1)
    assert "2 games checked, 0 with faults" in site.run("audit").stdout


@pytest.mark.stack
def test_a_running_site_is_restored_only_when_told_to_and_only_from_a_sound_backup(site):
    kept = Player(site.start().demo(1)[0])
    site.run("backup", good := site.folder / "good.zip")
    elsewhere = {
        "DATA_DIR": str(site.folder / "elsewhere"),
        "DATABASE_URL": site.env["DATABASE_URL"] or f"sqlite:///{site.folder}/data/db.sqlite3",
    }
    assert "not the site's keys" in site.run("backup", check=False, **elsewhere).stderr
    assert "is no backup" in site.run("backup", "data/secret_key", check=False).stderr
    later = Player(site.demo(1)[0])
    assert "--overwrite" in site.run("restore", good, check=False).stderr
    whole = good.read_bytes()
    inside = zipfile.ZipFile(good).getinfo("games_hand.jsonl").header_offset + 100
    flipped = whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :]
    hollow = BytesIO()
    manifest = json.loads(zipfile.ZipFile(good).read("manifest.json"))
    with zipfile.ZipFile(hollow, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest | {"migrations": []}))
    for damaged in (b"", whole[:-100], flipped, hollow.getvalue()):
        (site.folder / "bad.zip").write_bytes(damaged)
        done = site.run("restore", "bad.zip", "--overwrite", check=False)
        assert (done.returncode, "Nothing was changed" in done.stderr) == (1, True)
    assert later.look()
    assert site.run("restore", good, "--overwrite").stdout == "Restored.\n"
    assert kept.look()
    assert "/accounts/login/" in later.session.get(later.table).url


@pytest.mark.stack
@pytest.mark.parametrize("commit", SAVED)
def test_a_site_saved_in_mid_war_at_an_earlier_commit_notifies_and_finishes(
    empty_site, smtp, commit
):
    saved = ROOT / "tests/saved" / commit
    if empty_site.env["DATABASE_URL"]:
        empty_site.run("restore", saved / "backup.zip")
    else:
        shutil.unpack_archive(saved / "data.zip", empty_site.env["DATA_DIR"])
    paths = (saved / "links.txt").read_text().split()
    # The notices were pending when it was saved.
    empty_site.start()
    eventually(lambda: any("needs your roll" in mail.subject for mail in smtp.mails))
    players = [Player(empty_site.url + path) for path in paths]
    for table in {player.table for player in players}:
        play_on([player for player in players if player.table == table])
    assert "2 games checked, 0 with faults" in empty_site.run("audit").stdout


@pytest.mark.stack
def test_the_doctor_is_content_with_a_running_site_and_says_how_to_fix_the_rest(site, smtp):
    site.start().wait_for_a_sweep()
    report = site.run("doctor", "--mail", "host@example.org").stdout
    assert report.count("ok  ") == len(doctor.CHECKS) + 1
    assert [mail.subject for mail in smtp.to("host@example.org")] == ["A test from Secret Partners"]
    nobody = free_port()
    broken = site.run(
        "doctor",
        check=False,
        HOST="0.0.0.0",
        DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{nobody}/x",
        REDIS_URL=f"redis://127.0.0.1:{nobody}",
        EMAIL_URL=f"smtp://127.0.0.1:{nobody}",
    )
    assert broken.returncode == 1
    for cure in ("DATABASE_URL", "REDIS_URL", "without the database", "EMAIL_URL", "Set SITE_URL"):
        assert cure in broken.stdout
    assert "hunter2" not in broken.stdout
    unstarted = {"DATA_DIR": str(site.folder / "new"), "DATABASE_URL": "", "REDIS_URL": ""}
    site.run("migrate", **unstarted)
    assert "No sweep has run" in site.run("doctor", check=False, **unstarted).stdout


def test_under_https_the_deployment_check_is_clean_and_nothing_loops(site):
    site.env["SITE_URL"] = "https://cards.example.org"
    assert (
        "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    )
    page = requests.get(site.start("web").url, allow_redirects=False)
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]


@pytest.mark.stack
@real_stack
def test_without_redis_people_sign_in_and_move_and_notices_catch_up(site, smtp):
    site.env["WEB_WORKERS"] = "2"
    links = site.start().demo(8)
    eventually(lambda: len(smtp.mails) == 9)
    site.broker.kill()
    players = [Player(link) for link in links]
    play_on(players, is_roll)
    tries = [players[0].post("/code/", code="wrong").status_code for _ in range(31)]
    assert tries[-2:] == [200, 429]
    assert len(smtp.mails) == 9
    site.broker.start()
    eventually(lambda: len(smtp.mails) > 10, 120)
    assert {mail.subject for mail in smtp.mails[9:]} == {"A war needs your roll · Demo"}
