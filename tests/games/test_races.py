"""Real commits from real threads."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.common.limits import HOUR, Limit
from accounts.delivery import courier
from accounts.models import Delivery
from games.rules.table import Table
from games.selectors.state import clock_key
from games.services import unattended
from games.services.audit import audit
from tests.support.positions import mid_war
from tests.support.tables import (
    awaited,
    browser_of,
    form_for,
    fresh,
    open_lobby,
    prompts,
    start,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.stack]


def at_once(*jobs):
    line = Barrier(len(jobs))

    def run(job):
        line.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def move(game, prompt):
    return partial(
        browser_of(prompt.seat.user).post, f"/g/{game.code}/move/", form_for(game, prompt)
    )


def test_a_double_click_counts_once():
    game = start()
    answers = at_once(*(move(game, awaited(game)) for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [302, 409, 409, 409]
    assert game.moves.count() == 1


def test_simultaneous_rolls_all_count():
    game = mid_war(table=Table("SHDC", 6, 6))
    rollers = prompts(game)
    answers = at_once(*(move(game, prompt) for prompt in rollers))
    assert [answer.status_code for answer in answers] == [302] * len(rollers)
    assert audit(game).faults == []


def test_one_of_those_who_race_for_the_last_seat_gets_it():
    game = open_lobby(table=Table("SH", 1, 1))
    link = f"/join/{game.invite_key}/"
    answers = at_once(*(partial(Client().post, link, {"name": name}) for name in "ABCD"))
    assert sorted(answer.status_code for answer in answers) == [302, 409, 409, 409]
    assert (game.seats.count(), fresh(game).is_running) == (2, True)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("with_move", [True, False])
def test_an_extension_a_move_and_the_timeout_never_undo_each_other(seed, with_move):
    game = start(seed=seed)
    prompt = awaited(game)
    now = timezone.now()
    game.prompts.update(deadline=now - timedelta(seconds=1))
    Delivery.objects.all().delete()
    form = {"do": "extend", "awaited": clock_key(prompt)}
    jobs = [
        partial(browser_of(game.host).post, f"/g/{game.code}/manage/", form),
        partial(unattended.move, game.pk, now),
    ]
    if with_move:
        jobs.append(move(game, prompt))
    extension, _, *moved = at_once(*jobs)
    made = list(game.moves.values_list("by", flat=True))
    if moved and moved[0].status_code == 302:
        assert made == ["player"]
    elif extension.status_code == 302:
        assert (made, with_move) == ([], False)
        assert awaited(game).deadline > now + timedelta(hours=23)
    else:
        assert made == ["stand_in"]
    assert game.announcements.filter(kind="extended").exists() == (extension.status_code == 302)


def test_two_workers_never_claim_the_same_notice():
    start()
    claimed = at_once(*[partial(courier.claim, "email")] * 6)
    assert len({delivery.pk for delivery in claimed}) == 6


def test_a_rate_limit_holds_under_a_rush():
    limit = Limit("rush", 3, HOUR)
    assert sum(at_once(*[partial(limit.allows, "me")] * 8)) == 3


def test_a_double_click_on_sit_down_seats_one_guest():
    game = open_lobby()
    halves = [Client(), Client()]
    for half in halves:
        half.cookies["csrftoken"] = "a" * 32
    at_once(*(partial(half.post, f"/join/{game.invite_key}/", {"name": "Per"}) for half in halves))
    assert [seat.name for seat in game.seats.all()] == ["Kari", "Per"]
    assert [half.get(game.get_absolute_url()).status_code for half in halves] == [200, 200]
