import shutil
from functools import cache

import pytest

from .host import LAST_RELEASE, POSTGRES, Host


@pytest.fixture(scope="session")
def originals(tmp_path_factory, django_db_blocker):
    """Gives the site that a release saved, to be copied. Each is made once."""

    @cache
    def original(release, upgraded=False):
        host = Host(tmp_path_factory.mktemp("original"), original(release) if upgraded else None)
        with django_db_blocker.unblock(), host.in_use():
            if upgraded:
                host.start()
                shutil.rmtree(host.data / "backups")
            else:
                host.unpack(release)
        return host

    return original


@pytest.fixture
def new_host(tmp_path, django_db_blocker):
    """It has never been started."""
    with django_db_blocker.unblock(), Host(tmp_path).in_use() as host:
        yield host


@pytest.fixture
def release():
    return LAST_RELEASE


@pytest.fixture
def old_host(tmp_path, django_db_blocker, originals, release):
    """It is as the release left it, with six people and three games."""
    with django_db_blocker.unblock(), Host(tmp_path, originals(release)).in_use() as host:
        yield host


@pytest.fixture
def host(tmp_path, django_db_blocker, originals):
    """It is of this release, with six people and three games, and has no backup."""
    original = originals(LAST_RELEASE, upgraded=True)
    with django_db_blocker.unblock(), Host(tmp_path, original).in_use() as host:
        yield host


@pytest.fixture
def sqlite():
    if POSTGRES:
        pytest.skip("it is about SQLite's file")
