import pytest
from django.test import Client

from accounts.models import Delivery, User
from games.models import Game, Link, Pace
from games.rules.table import Table
from tests.support.links import invite_key
from tests.support.pages import text_of
from tests.support.tables import browser_of, deliver, fresh, guest, open_lobby, start

pytestmark = pytest.mark.stack


def join_link(game):
    return f"/join/{invite_key(game)}/"


def test_a_visitor_opens_the_usual_table_in_one_step(client):
    page = client.post("/new/", {"length": "days", "name": " Åse  🎲 ", "players": 8}, follow=True)
    game = Game.objects.get()
    assert (game.table, game.pace, game.title) == (Table(), Pace.DAY, "Åse 🎲’s table")
    assert join_link(game) in page.text
    assert client.get(f"/g/{game.code}/qr.svg")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(("players", "seats"), [(5, 6), (7, 8), (31, 32)])
def test_a_count_that_fits_no_table_gets_the_nearest_with_bots(client, players, seats):
    assert "with 1 bot" in text_of(client.get(f"/new/?players={players}"))
    client.post("/new/", {"length": "days", "name": "Kari", "players": players})
    game = Game.objects.get()
    assert (game.size, game.seats.exclude(bot="").count()) == (seats, 1)


def test_house_rules_and_spare_kings_are_kept(client):
    rules = dict.fromkeys(["rotate", "fours_pass", "at_once", "no_spare_kings"], "on")
    client.post(
        "/new/",
        {"length": "days", "name": "Kari", "players": 9, "table": "3x3", "pace": 0, **rules},
    )
    game = Game.objects.get()
    assert game.table == Table("SHD", 3, 2, False, "rotate", "pass", "at_once")
    assert game.turn_length is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "\u200b\u202e "}, "required"),
        ({"title": "x" * 61}, "at most 60"),
        ({"players": 33}, "32"),
        ({"players": "many"}, "whole number"),
        ({"players": 9, "table": "4x2"}, "tables for that many"),
        ({"players": 32, "decks": 1}, "at least 4 decks"),
    ],
)
def test_a_bad_form_is_refused_with_the_reason(client, change, reason):
    assert reason in text_of(
        client.post("/new/", {"length": "days", "name": "Kari", "players": 8, **change})
    )
    assert not Game.objects.exists()
    assert not User.objects.exists()


def test_a_friend_is_seated_from_the_link_and_gets_only_a_confirmation(client, smtp):
    game = open_lobby(table=Table("SH", 1, 1))
    client.post(join_link(game), {"name": "Ola"})
    assert fresh(game).is_running
    page = client.post(f"/g/{game.code}/tell-me/", {"email": " OLA@Example.com "}, follow=True)
    assert "Open the mail that we sent to ola@example.com" in text_of(page)
    deliver()
    assert [mail.subject for mail in smtp.to("ola@example.com")] == [
        "Confirm your address for Secret Partners"
    ]


def test_whoever_comes_too_late_by_a_games_own_invitation_leaves_nothing_behind(client):
    invitation = start().links.create(purpose=Link.Purpose.INVITATION)
    people = User.objects.count()
    page = client.post(f"/join/{invitation.key}/", {"name": "Late"})
    assert (page.status_code, User.objects.count()) == (409, people)
    assert "the table is full" in text_of(page)


def test_two_of_the_same_name_can_be_told_apart():
    game = open_lobby(guest("Kari"))
    Client().post(join_link(game), {"name": "kari"})
    assert [seat.name for seat in game.seats.all()] == ["Kari", "kari 2"]


def test_only_the_host_removes_fills_and_cancels():
    game = open_lobby()
    friend = guest("Ola")
    host = browser_of(game.host)
    theirs = browser_of(friend)
    here = game.get_absolute_url()
    theirs.post(join_link(game))
    assert theirs.post(here + "start/").status_code == 403
    assert theirs.post(here + "manage/", {"do": "cancel", "sure": 1}).status_code == 403
    host.post(here + "unseat/", {"seat": game.seats.get(user=friend).pk})
    assert theirs.get(here).status_code == 404
    old_link = join_link(game)
    host.post(game.group.get_absolute_url() + "manage/", {"do": "renew_link", "sure": 1})
    assert theirs.get(old_link).status_code == 404
    host.post(here + "start/")
    assert fresh(game).is_running


def test_when_the_host_leaves_a_friend_is_host_and_the_last_one_out_closes():
    game = open_lobby()
    friend = guest("Ola")
    browser_of(friend).post(join_link(game))
    browser_of(game.host).post(f"/g/{game.code}/manage/", {"do": "leave", "sure": 1})
    assert fresh(game).host == friend
    browser_of(friend).post(f"/g/{game.code}/manage/", {"do": "leave", "sure": 1})
    assert fresh(game).status == Game.Status.CANCELLED


def test_the_host_alone_sees_who_cannot_be_reached():
    game = open_lobby()
    friend = Client()
    friend.post(join_link(game), {"name": "Ola"})
    assert text_of(browser_of(game.host).get(game.get_absolute_url())).count("no notices") == 1
    theirs = text_of(friend.get(game.get_absolute_url()))
    assert "no notices" not in theirs
    assert "How shall we tell you when it is your turn?" in theirs


def test_one_click_starts_a_practice_game_that_sends_nothing():
    browser_of(guest()).post("/practice/")
    assert "My move" in Client().post("/practice/", follow=True).text
    assert Game.objects.filter(kind="practice", status="running").count() == 2
    assert not Delivery.objects.exists()


def test_after_practice_a_guest_is_asked_for_a_name(client):
    client.post("/practice/")
    assert "Your name" in client.get("/new/").text
    client.post("/new/", {"length": "days", "name": "Åse", "players": 8})
    assert Game.objects.last().title == "Åse’s table"
    assert User.objects.get().name == "Åse"


def test_the_tables_offered_follow_the_number_of_decks(client):
    page = client.get("/new/", {"players": 8, "decks": 1})
    assert "4 teams of 2, 1 deck, 6 tricks" in text_of(page)
