"""Backup, restore and the doctor beside a running site, and the real stack's own promises."""

import os
import shutil
import stat

import pytest
import requests

from config.ops import doctor
from tests.hosting.host import LAST_RELEASE, SAVED
from tests.support.pages import Player, is_roll, play_on
from tests.support.programs import eventually, free_port
from tests.support.site import Site

pytestmark = pytest.mark.served
real_stack = pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="real stack only")


@pytest.mark.stack
def test_an_upgraded_sqlite_site_backs_itself_up_and_moves_to_a_running_one(site, tmp_path, smtp):
    """On the real stack, the other site is on PostgreSQL."""
    old = Site(tmp_path / "old", EMAIL_URL=smtp.url)
    shutil.copytree(site.folder / "data/static", old.folder / "data/static")
    shutil.copy(site.folder / "data/static.whole", old.folder / "data")
    shutil.unpack_archive(SAVED / LAST_RELEASE / "data.zip", old.folder / "data")
    links = (SAVED / LAST_RELEASE / "people.txt").read_text().split()[:6:2]
    try:
        old.start()
        assert "before-upgrade.zip" in old.log
        eventually(lambda: list(old.folder.glob("data/backups/daily/*.zip")))
        player, form = play_on([Player(old.url + link) for link in links], is_roll)
        push_key = player.session.get(old.url + "/me/devices/").json()["key"]
        file = old.folder / old.run("backup").stdout.strip()
    finally:
        old.kill()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    replaced = (site.start().folder / "data" / "secret_key").read_text()
    site.wait_for_a_sweep()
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
    assert Player(site.url + links[0]).look()
    site.demo(1)
    assert "4 games checked, 0 with faults" in site.run("audit").stdout

    site.wait_for_a_sweep()
    report = site.run("doctor", "--mail", "host@example.org").stdout
    assert report.count("ok  ") == len(doctor.CHECKS) + 1
    assert [mail.subject for mail in smtp.to("host@example.org")] == ["A test from Secret Partners"]


def test_the_doctor_says_how_to_fix_what_does_not_answer(site):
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
    assert "No sweep has run" in site.run("doctor", check=False).stdout


def test_under_https_the_deployment_check_is_clean_and_nothing_loops(site):
    site.env["SITE_URL"] = "https://cards.example.org"
    # The two that are silenced ask for HSTS on other names.
    report = site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    assert "no issues (2 silenced)" in report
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
