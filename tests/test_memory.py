"""Nothing is kept for each request or task. `./test bench soak` weighs a served site."""

import gc
from collections import Counter

import pytest
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest

from accounts.common.wake import wake
from config.celery import app
from tests.support.tour import every_page


def live_objects():
    gc.collect()
    return Counter(map(type, gc.get_objects()))


def test_looking_at_every_page_again_leaves_nothing_behind(db, clock, rf, settings, caplog):
    caplog.set_level("CRITICAL", "django")  # or pytest would keep a line, with its request
    paths, session = every_page()
    rf.cookies[settings.SESSION_COOKIE_NAME] = session
    # Not the test client, which itself keeps something of each request.
    site = BaseHandler()
    site.load_middleware()

    def look_at_every_page():
        for path in paths:
            site.get_response(rf.get(path))
        return live_objects()

    before = look_at_every_page()
    grown = look_at_every_page() - before
    assert not [kind for kind in grown if issubclass(kind, HttpRequest)]
    assert grown.total() < len(paths) / 2, grown.most_common(5)


def test_wake_ups_do_not_pile_up_where_no_worker_would_take_them(
    db, settings, django_capture_on_commit_callbacks
):
    """As under `serve --web-only` or a plain WSGI server, with no Redis."""
    if settings.REDIS_URL:
        pytest.skip("the queue is in Redis")
    with django_capture_on_commit_callbacks(execute=True):
        wake("games.sweep")
    with app.connection_for_read() as broker:
        assert broker.SimpleQueue(app.conf.task_default_queue).qsize() == 0
