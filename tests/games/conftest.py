import pytest
from django.db import connection

from games.services import changes
from tests.support.write_guard import WriteGuard


@pytest.fixture(autouse=True)
def write_guard(db, monkeypatch):
    """Fails any test in which the site changes a game without publishing it."""
    guard = WriteGuard()
    monkeypatch.setattr(changes, "_locking", guard.watching(changes._locking))
    with connection.execute_wrapper(guard):
        yield guard
    assert guard.unpublished == []
