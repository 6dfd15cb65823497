"""The site as `./run` serves it, with its real worker and beat."""

import json
import signal
import socket
import stat

import pytest
import requests

from tests.support.pages import Player, forms_of, is_roll, play_on, play_the_end
from tests.support.programs import eventually

pytestmark = pytest.mark.served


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


def test_with_no_mail_server_mail_is_printed_and_bots_move_unasked(empty_site):
    empty_site.env["EMAIL_URL"] = ""
    (link,) = empty_site.demo(1)
    empty_site.start()
    eventually(lambda: "Subject: Your turn" in empty_site.log)
    assert link in empty_site.log
    eventually(lambda: empty_site.status("/health") == 200)


@pytest.mark.stack
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_everything(site, stop):
    # A process that is still importing has no handlers yet. It has what it inherited, and in a
    # shell's background job that is to ignore SIGINT.
    site.start().wait_for_a_sweep()
    for process in site.processes.values():
        process.send_signal(stop)
    for process in site.processes.values():
        process.wait(60)
    assert site.status("/healthz") is None
    assert stat.S_IMODE((site.folder / "data" / "secret_key").stat().st_mode) == 0o600


def test_a_taken_port_stops_the_start_with_one_line(empty_site):
    with socket.create_server(("127.0.0.1", empty_site.port)):
        done = empty_site.run(check=False)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "Set another PORT" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("SITE_URL", "cards.example.org"),
        ("SITE_URL", "https://example.org/cards"),
        ("EMAIL_URL", "smtp://user:hunter2@host:port"),
        ("DATABASE_URL", "mysql://host/db"),
        ("DATABASE_URL", "postgres://host"),
        ("DATABASE_URL", "sqlite://"),
        ("HOST", "127.0.0.1:8000"),
        ("VAPID_KEY", "x"),
        ("SECRET_KEY", "abc"),
        ("EMAIL_FROM", "not an address"),
        ("PUSH_ORIGINS", "nonsense"),
        ("REDIS_URL", "localhost"),
        ("NOTICE_DELAY", "-1"),
        ("TIME_ZONE", "Oslo"),
        ("DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(empty_site, name, value):
    done = empty_site.run(check=False, **{name: value})
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.split()[0]) == (1, name)
    assert "hunter2" not in line


def test_the_referee_answers_each_file_and_needs_no_database(empty_site):
    (empty_site.folder / "cut.json").write_text('{"format": 1, "table": {')
    done = empty_site.run("referee", "cut.json", "absent.json", check=False)
    first, second = (json.loads(line)["error"] for line in done.stdout.splitlines())
    assert (done.returncode, "cut off" in first, "can't be read" in second) == (1, True, True)
    assert not (empty_site.folder / "data" / "db.sqlite3").exists()


def test_the_first_admin_can_be_made_before_the_first_start(empty_site):
    password = {"DJANGO_SUPERUSER_PASSWORD": "a long walk home"}
    empty_site.run("createsuperuser", "--noinput", "--email", "Boss@Example.org", **password)
    session = requests.Session()
    sign_in = session.get(empty_site.start("web").url + "/admin/")
    form = forms_of(sign_in.text)[0].hidden | {"login": "boss@example.org"}
    assert "The site now" in session.post(sign_in.url, form | {"password": "a long walk home"}).text
