import fcntl
import gc
import os
import shutil
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import caches
from django.utils import timezone, translation

from tests.support import stack
from tests.support.mailbox import MailServer
from tests.support.site import Site
from tests.support.web_service import WebService


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Tests with a site of their own are the longest, so no worker should be left with one last.

    The rest keep the order that pytest-django gives them.
    """
    yield
    items.sort(key=lambda item: not _has_a_site(item))


def pytest_collection_finish():
    # Or every full collection would walk all the modules and tests again.
    gc.freeze()
    gc.set_threshold(50_000)


def _has_a_site(item):
    return "empty_site" in item.fixturenames or item.get_closest_marker("served")


@pytest.fixture(autouse=True)
def _forget_the_last_reader():
    yield
    caches["local"].clear()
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
def site(empty_site, _migrated):
    """An `empty_site` with its tables made, which saves each test the migrations."""
    if database := os.environ.get("TEST_DATABASE_URL"):
        empty_site.env["DATABASE_URL"] = stack.new_database(database, copy_of=_migrated)
    else:
        data = empty_site.folder / "data"
        data.mkdir(mode=0o700)
        shutil.copy(_migrated, data)
    return empty_site


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    """The address or file of a database to copy. The first worker that needs it makes it."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    note = folder / "migrated.txt"
    with (folder / "migrated.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not note.exists():
            note.write_text(_migrate(Site(folder / "migrated")))
    return note.read_text()


def _migrate(site):
    if database := os.environ.get("TEST_DATABASE_URL"):
        site.env["DATABASE_URL"] = stack.new_database(database)
    site.run("migrate")
    return site.env["DATABASE_URL"] or str(site.folder / "data" / "db.sqlite3")
