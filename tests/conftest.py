import fcntl
import gc
import json
import os
import runpy
import shutil
import signal
import warnings
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
import time_machine
from django.core.cache import caches
from django.utils import timezone, translation

from config import environment
from games.presenters.table import public_table
from tests.support import stack
from tests.support.luck import seeded
from tests.support.mailbox import MailServer
from tests.support.site import Site
from tests.support.web_service import WebService


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left with one at the end.

    Those in Chromium stay together, and share one browser. The rest keep pytest-django's order.
    """
    yield
    items.sort(key=lambda item: [not item.get_closest_marker(m) for m in ("browser", "served")])


def pytest_itemcollected(item):
    if "empty_site" in item.fixturenames:
        item.add_marker("served")


def pytest_sessionstart():
    # A run in the background ignores these, and so would the sites that tests stop with them.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_collection_finish():
    # Or every full collection would walk all the modules and tests again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _luck():
    with seeded("a test"):
        yield


@pytest.fixture(autouse=True)
def _forget_the_last_reader():
    yield
    caches["local"].clear()
    # Tests that open the same saved site have the same games, at the same versions.
    public_table._slot_of.cache_clear()
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture
def smtp(settings):
    server = MailServer().start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST = "127.0.0.1"
    settings.EMAIL_PORT = server.port
    yield server
    server.stop()


@pytest.fixture
def service(settings):
    """The only place that push and webhooks are allowed to go."""
    service = WebService()
    settings.PUSH_ORIGINS = settings.DISCORD_ORIGINS = settings.SLACK_ORIGINS = [service.origin]
    yield service
    service.stop()


@pytest.fixture
def read(tmp_path):
    """Gives all the settings that follow from these variables, and from `tmp_path` as DATA_DIR."""

    def read(**variables):
        with (
            patch.dict(os.environ, DATA_DIR=str(tmp_path), DATABASE_URL="", REDIS_URL=""),
            patch.dict(environment._saved),
            warnings.catch_warnings(action="ignore"),  # that the module is loaded already
        ):
            os.environ |= {"SECRET_KEY": "s" * 50, "VAPID_KEY": "v" * 43} | variables
            found = runpy.run_module("config.settings")
        return {name: value for name, value in found.items() if name.isupper()}

    return read


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2027, 1, 11, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def empty_site(tmp_path, smtp, service):
    """Never started. On the real stack it has its own database, Redis, worker and beat."""
    settings = {"EMAIL_URL": smtp.url, "PUSH_ORIGINS": service.origin}
    broker = None
    if database := os.environ.get("TEST_DATABASE_URL"):
        broker = stack.Redis().start()
        settings |= {"DATABASE_URL": stack.new_database(database), "REDIS_URL": broker.url}
    site = Site(tmp_path / "site", **settings)
    site.broker = broker
    yield site
    site.kill()
    if broker:
        broker.kill()


@pytest.fixture
def site(empty_site, prepared_site):
    """An `empty_site` that has been started before, which saves each test the migrations."""
    shutil.copytree(prepared_site["DATA_DIR"], empty_site.env["DATA_DIR"])
    if database := os.environ.get("TEST_DATABASE_URL"):
        copy = stack.new_database(database, copy_of=prepared_site["DATABASE_URL"])
        empty_site.env["DATABASE_URL"] = copy
    return empty_site


@pytest.fixture(scope="session")
def prepared_site(tmp_path_factory):
    """The DATA_DIR and DATABASE_URL of a site to copy. The first worker that needs it makes it."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    note = folder / "prepared.json"
    with (folder / "prepared.lock").open("w") as lock, seeded("the prepared site"):
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not note.exists():
            note.write_text(json.dumps(_prepare(Site(folder / "prepared"))))
    return json.loads(note.read_text())


def _prepare(site):
    if database := os.environ.get("TEST_DATABASE_URL"):
        site.env["DATABASE_URL"] = stack.new_database(database)
    site.call("tests.support.site:prepare")
    return {name: site.env[name] for name in ("DATA_DIR", "DATABASE_URL")}
