"""Slow, large and unusual requests, to the site as it is served."""

import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from config.front.threads import THREADS
from config.ops.server import MAX_HEADER_BYTES
from tests.support.pages import Player

pytestmark = pytest.mark.served

TOKEN = "x" * 32
FORM = {
    "Cookie": f"partners_csrf={TOKEN}",
    "X-CSRFToken": TOKEN,
    "Content-Type": "application/x-www-form-urlencoded",
}


def begin(site, request, headers, body=""):
    """Send the start of a request, and give the connection."""
    lines = [f"{request} HTTP/1.1", "Host: 127.0.0.1", *(f"{k}: {v}" for k, v in headers.items())]
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=60)
    connection.sendall("\r\n".join([*lines, "", body]).encode())
    return connection


def status_of(connection):
    with connection, connection.makefile("rb") as answer:
        return int(answer.readline().split()[1])


def test_slow_senders_and_readers_hold_no_thread(site):
    site.override(MAX_FORM_SECONDS=3600).start()
    form = "name=Kari&players=8&length=days"
    length = {"Content-Length": len(form)}
    many = range(3 * THREADS)
    with ExitStack() as connections:
        senders = [begin(site, "POST /new/", FORM | length, form[:5]) for _ in many]
        for _ in many:
            reader = connections.enter_context(begin(site, "GET /rules/", {}))
            # Far more than the connection's buffers hold, and none of it is read.
            script = b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: x\r\n\r\n"
            reader.sendall(script * 40)
        assert site.status("/rules/") == 200
        for sender in senders[:2]:
            sender.sendall(form[5:].encode())
            assert status_of(sender) == 302
        for sender in senders[2:]:
            sender.close()
    assert site.status("/healthz") == 200
    assert site.call("tests.served.inside:count_games") == 2, "half a form was taken for a whole"
    assert "Traceback" not in site.log


def test_a_request_has_limits_of_size_and_time(site):
    site.override(MAX_FORM_SECONDS=1).start()
    assert status_of(begin(site, "POST /new/", FORM | {"Content-Length": 9}, "name")) == 408
    assert status_of(begin(site, "POST /new/", FORM | {"Content-Length": 100_001})) == 413
    assert status_of(begin(site, "POST /admin/", FORM | {"Content-Length": 6_000_001})) == 413
    assert status_of(begin(site, "GET /", {"Cookie": "x" * 3 * MAX_HEADER_BYTES})) == 431

    norwegian = FORM | {"Accept-Language": "nb"}
    chunked = requests.post(site.url + "/new/", iter([b"x" * 100_001]), headers=norwegian)
    assert chunked.status_code == 413
    assert "Grensen er 100 kB" in chunked.text

    chunks = iter([b"name=K%C3%A5re", b"&players=8&length=days"])
    made = requests.post(site.url + "/new/", chunks, headers=FORM, allow_redirects=False)
    assert made.status_code == 302
    assert {"partners_session", "partners_csrf"} <= set(made.cookies.keys())
    upload = requests.post(site.url + "/admin/", b"x" * 1_000_000, headers=FORM)
    assert "/login/" in upload.url
    assert requests.head(site.url + "/rules/").headers["Content-Length"] != "0"
    assert site.status("/r%C3%A6gler/%FF/") == 404
    assert site.status("/rules/%00") == 400
    assert "Traceback" not in site.log


def test_reading_goes_on_while_another_process_holds_the_write_lock(site):
    player = Player(site.start().demo(1)[0])
    holder = sqlite3.connect(site.folder / "data/db.sqlite3", isolation_level=None, timeout=30)
    holder.execute("BEGIN IMMEDIATE")
    with ThreadPoolExecutor() as pool:
        writes = [pool.submit(player.post, "say/", text=f"Hei {n}") for n in range(THREADS + 1)]
        for _look in range(20):
            assert "Chat" in player.look()
        assert not any(write.done() for write in writes)
        holder.close()
        assert [write.result().status_code for write in writes] == [200] * len(writes)
