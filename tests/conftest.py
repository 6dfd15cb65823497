import os
from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import timezone, translation

from tests.support import stack
from tests.support.mailbox import MailServer
from tests.support.site import Site
from tests.support.web_service import WebService


@pytest.fixture(autouse=True)
def _forget_the_last_reader():
    yield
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
def site(tmp_path, smtp, service):
    """Not started yet. On the real stack it has its own database, Redis, worker and beat."""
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
