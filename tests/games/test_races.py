"""Real commits from real threads."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.common.errors import Refused
from accounts.common.limits import HOUR, Limit
from accounts.delivery import courier, destinations
from accounts.models import Delivery, User
from games.models import Seat, Terms
from games.rules.table import Table
from games.selectors.state import clock_key
from games.services.audit import audit
from games.services.groups import hand_overs
from games.services.lobby import tables
from games.services.people import account as people
from games.services.table import unattended
from tests.support.links import invite_key, offer
from tests.support.positions import mid_war
from tests.support.tables import (
    account,
    answer,
    awaited,
    browser_of,
    deliver,
    form_for,
    fresh,
    guest,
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
    assert sorted(reply.status_code for reply in answers) == [302, 409, 409, 409]
    assert game.moves.count() == 1


def test_simultaneous_rolls_all_count():
    game = mid_war(table=Table("SHDC", 6, 6))
    rollers = prompts(game)
    answers = at_once(*(move(game, prompt) for prompt in rollers))
    assert [reply.status_code for reply in answers] == [302] * len(rollers)
    assert audit(game, rebuild=False).faults == []


def test_one_of_those_who_race_for_the_last_seat_gets_it():
    game = open_lobby(table=Table("SH", 1, 1))
    link = f"/join/{invite_key(game)}/"
    answers = at_once(*(partial(Client().post, link, {"name": name}) for name in "ABCD"))
    arrivals = sorted(reply.url for reply in answers)
    assert arrivals == [game.get_absolute_url(), *[game.group.get_absolute_url()] * 3]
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
        half.cookies["partners_csrf"] = "a" * 32
    at_once(*(partial(half.post, f"/join/{invite_key(game)}/", {"name": "Per"}) for half in halves))
    assert [seat.name for seat in game.seats.all()] == ["Kari", "Per"]
    assert [half.get(game.get_absolute_url()).status_code for half in halves] == [200, 200]


def test_a_move_stands_if_the_next_player_removes_their_address_before_it_commits(smtp):
    if connection.vendor == "sqlite":
        pytest.skip("its one write lock lets nothing come between")
    game = start(2, Table("SH", 1, 1))
    Delivery.objects.all().delete()
    with transaction.atomic():
        answer(game)
        at_once(destinations.mailboxes(awaited(game).seat.user).delete)
    deliver()
    assert (fresh(game).move_count, smtp.mails, Delivery.objects.count()) == (1, [], 0)


def test_a_move_and_the_removal_of_the_next_players_address_both_succeed():
    game = start(2, Table("SH", 1, 1))
    other = game.seats.exclude(pk=awaited(game).seat_id).get().user
    form = {"remove": destinations.mailbox(other).pk}
    removal = partial(browser_of(other).post, "/me/notices/email/", form)
    assert [reply.status_code for reply in at_once(move(game, awaited(game)), removal)] == [302] * 2


def offered_seat():
    game = start(1)
    return offer(game, game.host, 1)


@pytest.mark.parametrize("way_in", ["invitation", "seat link", "new table"])
@pytest.mark.parametrize("end", [people.delete_account, people.block])
def test_whoever_goes_while_sitting_down_leaves_no_seat_behind(way_in, end):
    leaver = account("Leaver")
    path = {
        "invitation": lambda: f"/join/{invite_key(open_lobby())}/",
        "seat link": lambda: f"/seat/{offered_seat().key}/",
        "new table": lambda: "/new/",
    }[way_in]()
    joining = partial(browser_of(leaver).post, path, {"players": 8})
    reply, _ = at_once(joining, partial(end, leaver))
    assert reply.status_code in (200, 302, 409)
    assert not Seat.objects.filter(name="Leaver").exists()


@pytest.mark.parametrize(
    "give",
    [
        lambda user: tables.sit_down(open_lobby(), user),
        lambda user: hand_overs.take_seat(offered_seat(), user),
        lambda user: tables.open_table(user, "Mine", Terms(Table())),
        lambda user: people.bring_games(open_lobby().host, user),
        lambda user: destinations.set_mailbox(user, "late@example.com"),
        destinations.save_preferences,
        destinations.stop_email,
    ],
)
def test_nothing_is_given_to_an_account_that_was_deleted_after_its_request_began(give):
    user = account()
    people.delete_account(User.objects.get(pk=user.pk))
    with pytest.raises(Refused, match="deleted"):
        give(user)


@pytest.mark.parametrize("path", ["/me/", "/me/notices/", "/me/revoke/"])
def test_saving_settings_while_the_account_is_deleted_has_an_answer(path):
    user = guest()
    form = {"name": "Kåre", "theme": "dark", "time_zone": "UTC", "email": "ny@example.com"}
    saving = partial(browser_of(user).post, path, form)
    reply, _ = at_once(saving, partial(people.delete_account, user))
    assert reply.status_code in (200, 302, 409)
    assert not User.objects.exists()


def test_two_hosts_who_share_tables_can_delete_their_accounts_at_once():
    kari, ola, third = account(), account("Ola"), guest("Åse")
    games = [start([*hosts, third]) for hosts in ((kari, ola), (ola, kari), (kari, ola))]
    leaving = (partial(browser_of(user).post, "/me/delete/") for user in (kari, ola, kari))
    assert [reply.status_code for reply in at_once(*leaving)] == [302] * 3
    assert [(fresh(game).host, audit(game, rebuild=False).faults) for game in games] == [
        (third, [])
    ] * 3


@pytest.mark.parametrize("is_running", [False, True])
def test_the_audit_sees_and_mends_a_seat_with_neither_person_nor_bot(is_running):
    game = open_lobby(table=Table("SH", 1, 1) if is_running else None)
    tables.sit_down(game, guest("Leaver")).user.delete()
    assert audit(game, rebuild=False) == (["seat 1 has neither person nor bot"], False)
    assert audit(game, rebuild=True).rebuilt
    assert audit(game, rebuild=False).faults == []
    assert "Leaver" not in browser_of(game.host).get(game.get_absolute_url()).text
