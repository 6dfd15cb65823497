"""`changing`: what is written inside it is published, and nothing is written outside it.

The second half is held by `conftest.py`, which runs every test of games under the `WriteGuard`.
"""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.common.errors import AlreadySo, Refused
from accounts.models import Delivery
from games.models import Game
from games.services import links
from games.services.announcements import announce
from games.services.audit import audit
from games.services.changes import changing, changing_all, changing_privately, game_changed
from games.services.checks import ADMIN
from games.services.groups import hand_overs, next_game
from games.services.lobby import tables
from games.services.people import account as people
from games.services.table import (
    chat,
    notebook,
    options,
    presence,
    prompts,
    seats,
    unattended,
)
from games.services.table.reveal import reveal
from tests.support.links import offer
from tests.support.positions import finished, mid_war
from tests.support.tables import (
    account,
    answer,
    awaited,
    browser_of,
    choose_asking,
    deliver,
    fresh,
    guest,
    open_lobby,
    person_at,
    plan_next,
    start,
    work,
)


@pytest.fixture
def heard():
    """What the after-commit hook has sent."""
    versions = []

    def listen(code, **signal):
        versions.append((code, Game.objects.get(code=code).version))

    game_changed.connect(listen)
    yield versions
    game_changed.disconnect(listen)


def test_a_field_that_is_only_set_is_saved_and_published():
    before = start()
    with changing(before) as game:
        game.title = "Lørdag"
    assert (fresh(before).title, fresh(before).version) == ("Lørdag", before.version + 1)


def test_a_row_that_is_only_written_reaches_an_open_table():
    game = start()
    client = browser_of(game.host)
    poll = f"/g/{game.code}/poll/?v={game.version}"
    assert "Renamed" not in client.get(game.get_absolute_url()).text
    assert client.get(poll).status_code == 204
    with changing(game) as locked:
        locked.seats.filter(number=3).update(name="Renamed")
    assert "Renamed" in client.get(poll).text


def test_a_change_that_only_reads_publishes_nothing():
    game = start()
    audit(game, rebuild=False)
    unattended.move(game.pk)
    assert fresh(game).version == game.version


def test_a_refusal_undoes_the_whole_change():
    game = start()

    def say_and_refuse():
        with changing(game) as locked:
            locked.messages.create(seat=0, text="Hei")
            raise Refused

    with pytest.raises(Refused):
        say_and_refuse()
    assert (fresh(game).version, game.messages.count()) == (game.version, 0)


def test_the_hook_is_sent_once_and_only_after_the_commit(heard, django_capture_on_commit_callbacks):
    game = start()
    with django_capture_on_commit_callbacks(execute=True):
        chat.say(game, game.host, "Hei")
        notebook.write_notes(game, game.host, "Hm")
        assert heard == []
    assert heard == [(game.code, game.version + 1)]


def test_the_guard_sees_a_write_that_goes_round_the_context(write_guard):
    announce(start(), "paused")
    assert "services/announcements.py" in write_guard.unpublished.pop()


@pytest.mark.django_db(transaction=True)
def test_a_listener_of_the_hook_can_open_a_change_of_its_own():
    game = start()
    titles = []

    def listen(code, **signal):
        with changing_privately(game) as locked:
            titles.append(locked.title)

    game_changed.connect(listen)
    chat.say(game, game.host, "Hei")
    game_changed.disconnect(listen)
    assert titles == [game.title]


def test_a_change_inside_a_json_value_is_saved():
    before = open_lobby()
    with changing(before) as game:
        game.rules["lead"] = "rotate"
    assert fresh(before).table.lead == "rotate"


@pytest.mark.stack
@pytest.mark.parametrize(
    "write",
    [
        lambda game: Game.objects.update(phase="paused"),
        lambda game: game.seats.update(muted=True, name="Secret"),
        lambda game: game.messages.create(seat=0, text="Psst"),
        lambda game: game.prompts.all().delete(),
    ],
    ids=["the game's row", "a seat's name", "a message", "a prompt"],
)
def test_the_tests_catch_a_private_change_that_writes_something_public(
    write, write_guard, monkeypatch
):
    game = start()
    monkeypatch.setattr("tests.support.write_guard._writer_in_source", lambda: "a service")
    with changing_privately(game) as locked:
        write(locked)
    assert write_guard.unpublished
    write_guard.unpublished.clear()


PRIVATE_ACTS = {
    "a planned card": plan_next,
    "orders": lambda game, me: choose_asking(game, me),
    "notes": lambda game, me: notebook.write_notes(game, me, "Ola er spar"),
    "muting the game": lambda game, me: options.mute_game(game, me, muted=True),
    "muting a person": lambda game, me: chat.set_muted(
        game, me, awaited(game).seat.number, muted=True
    ),
    "a nudge": prompts.nudge,
    "reading the chat": chat.mark_read,
    "a report": lambda game, me: chat.report(game, me, game.messages.get().pk),
    "a link to a seat": lambda game, me: offer(game, game.host, 3),
}


@pytest.mark.parametrize("act", PRIVATE_ACTS)
def test_a_private_act_leaves_the_game_exactly_as_it_was(act):
    game = start()
    chat.say(game, game.host, "Hei")
    before = Game.objects.values().get()
    PRIVATE_ACTS[act](game, person_at(game, (awaited(game).seat.number + 1) % 8))
    assert Game.objects.values().get() == before


def test_orders_are_published_when_they_make_a_move():
    game = mid_war()
    choose_asking(game, awaited(game).seat.user)
    assert fresh(game).move_count > game.move_count
    assert fresh(game).version == game.version + 1


def let_the_turn_run_out(game):
    game.prompts.update(deadline=timezone.now())
    work()


def let_the_bots_move(game):
    game.seats.exclude(number=0).update(user=None, bot="easy")
    game.seats.update(presence="autopilot")
    game.prompts.update(answerer="worker")
    unattended.move(game.pk, most_steps=5)


# A running game's public changes, and whether each shows that people are still there.
ACTS = {
    "a move": (answer, True),
    "a message": (lambda game: chat.say(game, game.host, "Hei"), True),
    "autopilot": (lambda game: presence.choose_autopilot(game, game.host), True),
    "a pause": (lambda game: prompts.set_paused(game, game.host, paused=True), True),
    "an extension": (lambda game: prompts.extend(game, ADMIN), True),
    "leaving": (lambda game: seats.leave(game, person_at(game, 2)), True),
    "a new person": (
        lambda game: hand_overs.give_seat(game, ADMIN, 2, guest(), is_its_holder=False),
        True,
    ),
    "a deleted account": (lambda game: people.delete_account(person_at(game, 2)), True),
    "keeping it open": (lambda game: presence.come_back(game, game.host), True),
    "a reminder": (prompts.send_reminder, False),
    "the stand-in": (prompts.send_for_stand_in, False),
    "spectators": (lambda game: links.allow_spectators(game, game.host, allowed=True), False),
    "an admin's look": (lambda game: reveal(game, account()), False),
    "bringing games": (lambda game: people.bring_games(person_at(game, 2), account()), False),
    "a timeout": (let_the_turn_run_out, False),
    "the bots": (let_the_bots_move, False),
}


@pytest.mark.parametrize("name", ACTS)
def test_only_people_at_the_table_reset_the_idle_timer(clock, name):
    act, resets = ACTS[name]
    game = start()
    Delivery.objects.all().delete()
    clock.shift(timedelta(hours=1))
    act(game)
    assert fresh(game).version > game.version
    assert fresh(game).idle_at - game.idle_at == timedelta(hours=1 if resets else 0)


@pytest.mark.parametrize(
    "act",
    [
        lambda game: prompts.set_paused(game, game.host, paused=False),
        lambda game: seats.give_to_bot(game, game.host, 7),
        lambda game: tables.sit_down(game, game.host),
    ],
    ids=["resuming", "a bot for a bot", "sitting down again"],
)
def test_an_act_that_changes_nothing_does_not_keep_a_table_open(act):
    game = start(2)
    Game.objects.update(closes_at=timezone.now())
    before = Game.objects.values().get()
    with suppress(AlreadySo):
        act(game)
    assert Game.objects.values().get() == before


def test_a_warning_from_the_sweep_leaves_the_version(clock, smtp):
    game = start()
    deliver()
    clock.shift(timedelta(hours=19))
    work()
    assert smtp.mails[-1].subject.startswith("Your time is nearly up")
    assert fresh(game).version == game.version


def test_joining_a_rematch_changes_the_new_game_and_not_the_old():
    game = finished()
    again = next_game.play_again(game, game.host, "")
    before = fresh(game).version
    next_game.play_again(game, person_at(game, 1), "")
    assert (fresh(game).version, fresh(again).version) == (before, again.version + 1)


def test_news_is_not_taken_for_a_repeat_of_what_the_first_release_sent():
    game = start()
    reveal(game, account())
    # That release named it for the version after the change, as it stands now.
    sent = Delivery.objects.filter(kind="revealed")
    sent.update(about=f"game:{game.pk}:{fresh(game).version}")
    reveal(game, account())
    assert sent.count() == 16


@pytest.mark.parametrize(
    "end", [people.delete_account, lambda me: people.bring_games(me, account())]
)
def test_the_second_half_of_a_double_click_finds_the_person_gone_and_does_nothing(end):
    game = start()
    second_half = person_at(game, 1)
    end(person_at(game, 1))
    version = fresh(game).version
    end(second_half)
    assert fresh(game).version == version


def test_sitting_down_resets_a_lobbys_shorter_timer(clock):
    game = open_lobby()
    clock.shift(timedelta(hours=1))
    tables.sit_down(game, guest())
    assert fresh(game).idle_at == timezone.now() + timedelta(days=7)
    clock.shift(timedelta(hours=1))
    presence.come_back(game, game.host)
    assert fresh(game).idle_at == timezone.now() + timedelta(days=7)


def test_games_are_locked_by_rising_id_and_never_the_other_way():
    older = open_lobby()
    newer = open_lobby()
    with changing(older), changing(newer) as locked:
        assert locked == newer
    with changing_all([newer.pk, older.pk]) as games:
        assert games == [older, newer]
    for inner in (older, newer):
        with changing(newer), pytest.raises(RuntimeError, match="higher id"), changing(inner):
            pass


@pytest.mark.stack
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has no row locks")
def test_deleting_an_account_locks_the_person_and_then_all_their_groups_and_games_at_once():
    me = guest()
    for _ in range(3):
        start([me, guest()])
    with CaptureQueriesContext(connection) as queries:
        people.delete_account(me)
    locks = (query["sql"] for query in queries if "FOR NO KEY UPDATE" in query["sql"])
    person, groups, games = locks
    assert 'FROM "accounts_user"' in person
    assert 'ORDER BY "games_group"."id" ASC' in groups
    assert 'ORDER BY "games_game"."id" ASC' in games
