"""Whoever loses a seat or becomes the host by another's act is told."""

from datetime import timedelta

import pytest

from accounts.models import Delivery
from games.models import Pace
from games.rules.table import Table
from games.services.lobby import tables
from games.services.table import ending, host_role, seats
from tests.support.pages import text_of
from tests.support.positions import skip_to_the_end
from tests.support.tables import (
    address_of,
    browser_of,
    deliver,
    guest,
    open_lobby,
    person_at,
    start,
)


@pytest.fixture
def game():
    game = start(2, Table("SH", 1, 1))
    Delivery.objects.all().delete()
    return game


def subjects_for(user, smtp):
    deliver()
    return [mail.subject.removesuffix(" · Fredagsspill") for mail in smtp.to(address_of(user))]


@pytest.mark.stack
def test_whoever_loses_a_seat_is_told_once_and_can_read_the_finished_game(game, smtp):
    former = person_at(game, 1)
    client = browser_of(former)
    path = game.get_absolute_url()
    seats.give_to_bot(game, game.host, 1)
    assert subjects_for(former, smtp) == ["You no longer have a seat"]
    assert "read the game when it ends" in text_of(client.get(path))
    skip_to_the_end(game)
    for page in ("", "story/", "replay/"):
        assert client.get(path + page).status_code == 200
    assert f'href="{path}story/"' in client.get("/games/").text
    for page in ("manage/", "chat/"):
        assert client.get(path + page).status_code == 404
    assert browser_of(guest()).get(path).status_code == 404


def test_a_cancelled_game_is_not_said_to_go_on(game):
    former = person_at(game, 1)
    seats.give_to_bot(game, game.host, 1)
    ending.cancel(game, game.host)
    assert "was cancelled" in text_of(browser_of(former).get(game.get_absolute_url()))


@pytest.mark.parametrize("comes_back", [False, True])
def test_whoever_is_removed_from_a_lobby_is_told_unless_they_sit_again(smtp, comes_back):
    game = open_lobby()
    ola = guest("Ola")
    tables.remove(game, game.host, tables.sit_down(game, ola).pk)
    if comes_back:
        tables.sit_down(game, ola)
    assert subjects_for(ola, smtp) == ([] if comes_back else ["You no longer have a seat"])


def test_a_host_who_leaves_is_told_nothing_and_the_next_one_is(game, smtp):
    seats.leave(game, game.host)
    assert subjects_for(game.host, smtp) == []
    assert "You are the host" in subjects_for(person_at(game, 1), smtp)


def test_a_host_whose_role_is_taken_over_is_told(smtp, clock):
    game = start(2, Table("SH", 1, 1), pace=Pace.NO_LIMIT)
    clock.shift(timedelta(days=8))
    host_role.claim(game, person_at(game, 1))
    assert "The table has a new host" in subjects_for(game.host, smtp)
