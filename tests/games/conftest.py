import pytest
from django.db import connection

from tests.support.write_guard import WriteGuard


@pytest.fixture(autouse=True)
def write_guard(db):
    """Fails any test in which the site changes a game without publishing it."""
    guard = WriteGuard()
    with connection.execute_wrapper(guard):
        yield guard
    assert guard.unpublished == []
