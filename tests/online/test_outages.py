"""An address that has worked and stops working is an outage."""

import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch

import pytest
from celery import current_app
from django.test import Client
from django.utils import timezone

from config import tasks
from config.proxies import DOCTOR_HEADER
from games.models import Pace
from games.services import address, sweep
from tests.support.tables import awaited, deliver, start

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


class Proxy(HTTPServer):
    """Stands at SITE_URL, and answers as the site would, or with the 502 of a broken way to it."""

    works = True
    fetches = 0

    class Answer(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.fetches += 1
            self.send_response_only(200 if self.server.works else 502)
            if self.server.works:
                self.send_header(DOCTOR_HEADER, "addresses=0")
            self.end_headers()


@pytest.fixture
def proxy(settings):
    with Proxy(("127.0.0.1", 0), Proxy.Answer) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.SITE_URL = f"http://127.0.0.1:{server.server_port}"
        settings.LINKS_ARE_LOCAL = False
        yield server
        server.shutdown()


@pytest.fixture
def wait(clock):
    """Let time pass with a sweep every two seconds, and run the tasks that each wakes."""

    def run_at_once(task, *arguments, expires):
        woken.append(
            (tasks.check_address if "address" in task else current_app.tasks[task], arguments)
        )

    woken = []

    def wait(time):
        for _ in range(time // (2 * SECOND)):
            clock.shift(2 * SECOND)
            with (
                patch.object(sweep, "wake", run_at_once),
                patch.object(address, "wake", run_at_once),
            ):
                sweep.sweep()
            while woken:
                task, arguments = woken.pop(0)
                task(*arguments)

    return wait


def time_left(game):
    return awaited(game).deadline - timezone.now()


def problems():
    return " ".join(Client().get("/health").json()["problems"])


@pytest.mark.stack
def test_clocks_stop_and_notices_wait_from_the_moment_that_it_last_worked(
    proxy, wait, smtp, caplog
):
    wait(2 * SECOND)
    game = start(pace=Pace.LIVE)
    turn = time_left(game)
    proxy.works = False
    wait(turn * 2)
    deliver()
    assert (game.moves.count(), smtp.mails) == (0, [])
    assert "address has stopped working" in problems()
    assert caplog.text.count("has stopped working") == 1
    proxy.works = True
    wait(8 * SECOND)
    deliver()
    assert turn - 8 * SECOND <= time_left(game) <= turn
    assert (problems(), bool(smtp.mails), "works again" in caplog.text) == ("", True, True)


@pytest.mark.parametrize("works", [True, False])
def test_a_turn_runs_out_only_after_a_check_that_finds_the_address_working(
    proxy, wait, settings, works
):
    settings.ADDRESS_CHECK_SECONDS = 3600
    wait(2 * SECOND)
    game = start(pace=Pace.LIVE)
    wait(time_left(game) - 4 * SECOND)
    assert proxy.fetches == 1
    proxy.works = works
    wait(8 * SECOND)
    assert game.moves.exists() == works


def test_a_laptop_that_sleeps_and_wakes_with_no_network_costs_no_turn(proxy, wait, clock):
    wait(2 * SECOND)
    game = start(pace=Pace.LIVE)
    wait(time_left(game) - 4 * SECOND)
    left = time_left(game)
    clock.shift(timedelta(hours=9))
    proxy.works = False
    wait(20 * SECOND)
    proxy.works = True
    wait(8 * SECOND)
    assert not game.moves.exists()
    assert left - 4 * SECOND <= time_left(game) < timedelta(minutes=5)


def test_a_site_that_could_never_fetch_its_address_plays_on(proxy, wait, smtp):
    proxy.works = False
    game = start(pace=Pace.LIVE)
    wait(time_left(game) + 2 * SECOND)
    deliver()
    assert (game.moves.exists(), bool(smtp.mails), problems()) == (True, True, "")


def test_a_site_plays_on_while_visitors_still_arrive(proxy, wait, clock):
    wait(2 * SECOND)
    proxy.works = False
    wait(32 * SECOND)
    Client().get("/rules/", headers={"Host": "localhost"})
    assert problems()
    Client().get("/rules/", headers={"X-Forwarded-For": "203.0.113.7"})
    wait(2 * SECOND)
    game = start(pace=Pace.LIVE)
    wait(time_left(game) + 2 * SECOND)
    assert (game.moves.exists(), problems()) == (True, "")
    clock.shift(timedelta(minutes=5))
    assert "address has stopped working" in problems()
    # After a second visitor, the site no longer believes its own fetch.
    Client().get("/rules/", headers={"X-Forwarded-For": "203.0.113.7"})
    clock.shift(timedelta(minutes=5))
    wait(8 * SECOND)
    assert "address" not in problems()


def test_neither_a_stray_request_nor_one_from_before_the_tunnel_ended_counts(proxy, wait, settings):
    settings.ALLOWED_HOSTS = ["testserver", "localhost"]
    wait(2 * SECOND)
    address.note_failing(settings.SITE_URL, "")
    Client().get("/rules/", headers={"Host": "203.0.113.1"})
    assert problems()
    Client().get("/rules/", headers={"X-Forwarded-For": "203.0.113.7"})
    assert not problems()
    address.note_failing(settings.SITE_URL, "", is_certain=True)
    assert problems()


def test_a_check_that_fails_in_the_middle_of_a_sweep_holds_that_sweep_too(
    proxy, wait, settings, clock
):
    wait(2 * SECOND)
    worked_at = timezone.now()
    clock.shift(2 * SECOND)
    now = sweep.count_the_clocks()
    address.note_failing(settings.SITE_URL, "")
    assert address.confirmed_until(now) == worked_at


@pytest.mark.parametrize("path", ["/healthz", "/health"])
def test_a_platforms_health_check_may_use_any_name(client, settings, path):
    settings.ALLOWED_HOSTS = ["cards.example.org", "localhost"]
    settings.SECURE_SSL_REDIRECT, settings.SECURE_REDIRECT_EXEMPT = True, ["^health"]
    sweep.count_the_clocks()
    for name in ("healthcheck.railway.app", "10.0.0.7:8000", "my_service"):
        assert client.get(path, headers={"Host": name}).status_code == 200
    assert client.get("/", headers={"Host": "other.example.org"}, secure=True).status_code == 400
