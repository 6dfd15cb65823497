"""People come before bots."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, current_thread, main_thread

import pytest
from django.db import connection
from django.utils import timezone

from games import tasks
from games.bots import strong
from games.models import Pace
from games.rules.table import Table
from games.services import presence
from tests.support.tables import start

TABLE = Table("SH", 1, 1)


def on_autopilot():
    game = start(1, TABLE)
    presence.set_autopilot(game, game.host, on=True)
    return game


def move_in_a_worker(game):
    try:
        tasks.move(game.pk)
    finally:
        connection.close()


@pytest.mark.stack
@pytest.mark.django_db(transaction=True)
def test_games_on_autopilot_share_one_thread_and_hold_up_no_timeout(monkeypatch):
    thinking, may_go_on = Event(), Event()
    choose = strong.choose

    def choose_slowly(view):
        if current_thread() is not main_thread():
            thinking.set()
            assert may_go_on.wait(60)
        return choose(view)

    monkeypatch.setattr(strong, "choose", choose_slowly)
    first, second = on_autopilot(), on_autopilot()
    overdue = start(2, TABLE, pace=Pace.LIVE)
    overdue.prompts.update(deadline=timezone.now())
    with ThreadPoolExecutor() as worker:
        lane = worker.submit(move_in_a_worker, first)
        assert thinking.wait(60)
        tasks.move(second.pk)
        tasks.move(overdue.pk, timezone.now().isoformat())
        meanwhile = second.moves.count(), overdue.moves.count()
        may_go_on.set()
        lane.result()
    assert meanwhile == (0, 1)
    assert second.moves.exists()
