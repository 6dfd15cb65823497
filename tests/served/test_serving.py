"""The site as `./run` serves it, with its real worker and beat."""

import json
import re
import shutil
import signal
import socket
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
import requests

from config.ops import stopping
from tests.support.pages import Player, forms_of, is_roll, play_on, play_the_end
from tests.support.programs import eventually, free_port, program
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.served

TERM_AND_HANGUP = (signal.SIGTERM, signal.SIGHUP)


def test_eight_clients_without_javascript_finish_a_demo_game(site, smtp):
    players = [Player(link) for link in site.start().demo(8)]
    play_on(players)
    record = site.folder / "game.json"
    record.write_bytes(players[0].session.get(players[0].table + "record.json").content)
    assert json.loads(site.run("referee", record).stdout)["winner"] in "SHDC"
    told = {f"seat{number}@example.com" for number in range(8)}
    eventually(lambda: {mail.to for mail in smtp.mails if "is over" in mail.subject} == told)
    assert "Traceback" not in site.log


def log_lines(player):
    return set(player.look().split('<li id="line-')[1:-1])


def test_a_game_goes_on_after_sigkill_in_mid_war(site, smtp):
    players = [Player(link) for link in site.start().demo(4)]
    smtp.stop()
    player, form = play_on(players, is_roll)
    made = log_lines(player)
    # Only the main process: its children must not live on as orphans.
    site.processes["web"].kill()
    eventually(lambda: site.status("/healthz") is None)
    site.kill()
    site.let_a_lease_pass()
    smtp.start()
    told = len(smtp.mails)
    site.start()
    assert log_lines(player) == made
    eventually(lambda: any("needs your roll" in mail.subject for mail in smtp.mails[told:]), 120)
    assert player.send(form).status_code == 200
    play_the_end(site, players)
    assert "0 with faults" in site.run("audit").stdout


def test_a_first_start_prints_mail_moves_bots_and_lets_in_an_admin_made_before_it(empty_site):
    site = empty_site
    site.env["EMAIL_URL"] = ""
    password = {"DJANGO_SUPERUSER_PASSWORD": "a long walk home"}
    site.run("createsuperuser", "--noinput", "--email", "Boss@Example.org", **password)
    (link,) = site.demo(1)
    site.start()
    eventually(lambda: "Subject: Your turn" in site.log)
    assert Player(re.search(r"http\S+/p/\S+", site.log)[0]).table == Player(link).table
    site.wait_for_a_sweep()
    session = requests.Session()
    sign_in = session.get(site.url + "/admin/")
    form = forms_of(sign_in.text)[0].hidden | {"login": "boss@example.org"}
    assert "The site now" in session.post(sign_in.url, form | {"password": "a long walk home"}).text
    assert stat.S_IMODE((site.folder / "data" / "secret_key").stat().st_mode) == 0o600
    assert "already running on" in site.run(check=False, PORT=str(free_port())).stderr


@pytest.mark.parametrize(
    "stop",
    [signal.SIGINT, *(pytest.param(stop, marks=pytest.mark.stack) for stop in TERM_AND_HANGUP)],
)
def test_a_signal_stops_everything_and_leaves_the_whole_site_in_one_file(site, stop):
    # The tests themselves may run under nohup, or as a shell's background job.
    site.command = [program("env"), "--default-signal", *site.command]
    site.start().wait_for_a_sweep()
    host = requests.Session()
    host.get(f"{site.url}/new/")
    form = {"name": "Kari", "length": "days", "csrfmiddlewaretoken": host.cookies["partners_csrf"]}
    assert "/g/" in host.post(f"{site.url}/new/", form | {"players": 8}).url
    for process in site.processes.values():
        process.send_signal(stop)
    for process in site.processes.values():
        process.wait(60)
    assert site.status("/healthz") is None
    if not site.env["DATABASE_URL"]:
        copy = shutil.copy(site.folder / "data/db.sqlite3", site.folder)
        with closing(sqlite3.connect(copy)) as database:
            assert database.execute("SELECT name FROM accounts_user").fetchall() == [("Kari",)]


def test_under_nohup_a_closed_terminal_stops_nothing():
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert stopping.hangup_handler() == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGHUP, usual)


def test_a_taken_port_or_a_wrong_setting_stops_the_start_with_one_line(empty_site):
    with socket.create_server(("127.0.0.1", empty_site.port)):
        for settings, cause in (({}, "Set another PORT"), ({"PORT": "eighty"}, "PORT must be")):
            done = empty_site.run(check=False, **settings)
            (line,) = done.stderr.splitlines()
            assert (done.returncode, cause in line) == (1, True)


def test_a_site_whose_keys_are_lost_starts_only_when_told_to_start_over(site):
    (site.folder / "data/secret_key").unlink()
    (line,) = site.run(check=False).stderr.splitlines()
    assert " serve --start-over`" in line
    other_server = Site(site.folder, [sys.executable], PYTHONPATH=str(ROOT))
    assert line in other_server.run("-c", "import config.wsgi", check=False).stderr
    site.command = [*site.command, "serve", "--start-over"]
    assert "before-new-keys.zip" in site.start().log


def test_the_referee_answers_each_file_and_needs_no_database(empty_site):
    (empty_site.folder / "cut.json").write_text('{"format": 1, "table": {')
    done = empty_site.run("referee", "cut.json", "absent.json", check=False)
    first, second = (json.loads(line)["error"] for line in done.stdout.splitlines())
    assert (done.returncode, "cut off" in first, "can't be read" in second) == (1, True, True)
    assert not (empty_site.folder / "data" / "db.sqlite3").exists()
