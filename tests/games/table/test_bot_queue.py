"""People come before bots, and friends before practice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, current_thread, main_thread

import pytest
from django.db import connection
from django.utils import timezone

from games import tasks
from games.bots import strong
from games.models import Pace, Terms
from games.rules.table import Table
from games.services.lobby import tables
from games.services.table import bot_queue, presence, unattended
from tests.support.tables import guest, start

TABLE = Table("SH", 1, 1)


def on_autopilot():
    game = start(1, TABLE)
    presence.choose_autopilot(game, game.host)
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


def test_friends_are_served_before_the_practice_that_was_asked_for_first(monkeypatch):
    practice = [
        tables.open_table(guest(), "Øving", Terms(TABLE), bots=1, kind="practice") for _ in range(2)
    ]
    presence.choose_autopilot(practice[0], practice[0].host)
    alone, friends = on_autopilot(), start(1, TABLE)
    served = []

    def steps(game_pk):
        for _step in range(2):
            served.append(game_pk)
            if len(served) == 1:
                for game in (practice[1], alone, friends):
                    bot_queue.move_bots(game.pk)
            yield True

    monkeypatch.setattr(unattended, "steps", steps)
    bot_queue.move_bots(practice[0].pk)
    order = [practice[0], friends, friends, alone, alone, practice[1], practice[1], practice[0]]
    assert served == [game.pk for game in order]


def test_a_damaged_game_holds_up_no_other(monkeypatch, caplog):
    damaged, sound = on_autopilot(), on_autopilot()
    steps = unattended.steps

    def fail_with_another_waiting():
        bot_queue.move_bots(sound.pk)
        raise KeyError
        yield

    monkeypatch.setattr(
        unattended, "steps", lambda pk: steps(pk) if pk == sound.pk else fail_with_another_waiting()
    )
    bot_queue.move_bots(damaged.pk)
    assert (sound.moves.exists(), f"failed for game {damaged.pk}" in caplog.text) == (True, True)
