"""From the link to the table: a lobby with no set size, and the ways back to a place."""

import re

import pytest
from django.test import Client

from games.lengths import usual_table
from games.models import Game, Group, HandOver, Member
from games.rules.table import MAX_SEATS, Table
from games.services.groups import next_game
from games.services.lobby import tables
from games.services.people import account
from tests.support.friends import friends_playing, play_out
from tests.support.links import link_key
from tests.support.pages import forms_of, text_of
from tests.support.positions import finished
from tests.support.tables import browser_of, fresh, guest, open_lobby, start

IN_AN_APP = {"User-Agent": "Mozilla/5.0 (Linux; Android 14; wv) FB_IAB"}


def open_for(people, length="days"):
    """The host's browser, and a lobby that was opened with a name and a length alone."""
    host = Client()
    host.post("/new/", {"name": "Kari", "length": length})
    game = Game.objects.get()
    for number in range(1, people):
        tables.sit_down(game, guest(f"Venn {number}"))
    return host, fresh(game)


def start_form(host, game):
    return next(f for f in forms_of(host.get(game.get_absolute_url()).text) if "start/" in f.action)


def test_the_usual_table_gives_all_a_partner_in_three_teams_with_the_fewest_bots():
    seats = [usual_table(people).seats for people in range(1, MAX_SEATS + 1)]
    assert seats[:16] == [6] * 6 + [8, 8, 9, 12, 12, 12, 15, 15, 15, 16]
    tables = map(usual_table, range(1, MAX_SEATS + 1))
    assert all(table.team_size > 1 and len(table.suits) > 2 for table in tables)


@pytest.mark.parametrize(("people", "seats"), [(3, 6), (8, 8), (9, 9), (10, 12)])
def test_the_host_starts_with_whoever_came(people, seats):
    host, game = open_for(people)
    assert game.in_lobby
    form = start_form(host, game)
    host.post(form.action, dict(form.controls[:1]))
    game = fresh(game)
    assert (game.is_running, game.size, game.seats.filter(bot="").count()) == (True, seats, people)


def test_a_table_without_bots_is_one_tap_away_unless_more_have_come():
    host, game = open_for(4)
    form = start_form(host, game)
    assert [shape for _name, shape in form.controls] == ["3x2", "4x1", "2x2"]
    late = tables.sit_down(game, guest("Sen"))
    assert "More have sat down" in text_of(host.post(form.action, {"table": "2x2"}))
    tables.remove(game, game.host, late.pk)
    assert "the host has freed it" in text_of(browser_of(late.user).get(game.get_absolute_url()))
    host.post(form.action, {"table": "2x2"})
    assert (fresh(game).table, game.seats.exclude(bot="").count()) == (Table("SH", 2, 2), 0)


@pytest.mark.parametrize(
    ("length", "takes"), [("days", "takes about 10 days"), ("tonight", "live")]
)
def test_the_invitation_says_who_what_and_how_long(client, length, takes):
    _host, game = open_for(2, length)
    page = client.get(f"/join/{link_key(game.group)}/")
    for words in ("Kari invites you", "win if your suit takes the most tricks", takes):
        assert words in text_of(page)
    assert len(re.findall(r'<a |<button|<input(?![^>]*type="hidden")', page.text)) == 4
    assert game.commitment in page.text


def test_a_full_group_says_so_before_i_type(client, monkeypatch):
    monkeypatch.setattr(Group, "MOST_MEMBERS", 1)
    assert "the most that it can have" in text_of(
        client.get(f"/join/{link_key(open_lobby().group)}/")
    )


def test_a_bot_gives_way_to_a_newcomer_and_always_in_takes_the_seat():
    kari, ola = guest(), guest("Ola")
    game = next_game.play_again(finished([kari, ola]), kari, "")
    tables.sit_down(game, guest("Ny"))
    assert (fresh(game).in_lobby, game.seats.exclude(bot="").count()) == (True, 5)
    assert next_game.set_wish(game.group, ola, "always", "") == game
    assert fresh(game).is_running


def test_a_latecomer_who_watches_is_led_to_the_next_game():
    game = finished([kari := guest(), guest("Ola")])
    late = guest("Sen")
    Member.objects.create(group=game.group, user=late, name="Sen", wish="in", since=game.started_at)
    again = next_game.play_again(game, kari, "")
    assert again.get_absolute_url() in browser_of(late).get(game.get_absolute_url()).text


def test_after_the_wrong_name_i_can_withdraw_and_join_as_myself(client):
    game = open_lobby()
    link = f"/join/{link_key(game.group)}/"
    (way,) = re.findall(r'href="(/join/\w+/as/\d+/)"', client.get(f"{link}as/").text)
    waiting = client.post(way, {"claim": ""}, follow=True)
    client.post(next(form.action for form in forms_of(waiting.text) if "withdraw" in form.action))
    assert "Sit down as" not in text_of(client.get(link))
    client.post(link, {"name": "Per"})
    assert [seat.name for seat in game.seats.all()] == ["Kari", "Per"]


def test_a_tables_address_leads_a_member_back_and_tells_a_stranger_nothing(client):
    game = start()
    sign_in = client.get(game.get_absolute_url(), follow=True).text
    (way,) = re.findall(r'href="(/back/[^"]+)"', sign_in)
    assert text_of(client.get(way)) == text_of(client.get(way.replace(game.code, "0" * 12)))
    assert client.post(way, {"claim": "", "name": "Fremmed"}).status_code == 400
    client.post(way, {"claim": "", "name": " OLA "})
    assert str(HandOver.objects.get().member) == "Ola"
    assert client.get(game.get_absolute_url()).status_code == 404


def test_a_member_who_watches_is_offered_the_way_back_to_their_seat():
    game = start()
    nickname = Client()
    nickname.post(f"/join/{link_key(game.group)}/", {"name": "Olemann"})
    page = nickname.get(f"/groups/{game.group.code}/manage/")
    assert f"/join/{link_key(game.group)}/as/" in page.text
    assert "Is one of these seats yours?" in text_of(nickname.get(game.get_absolute_url()))


def test_a_chat_apps_browser_is_offered_my_real_one_and_no_push():
    game = open_lobby()
    game.host.destinations.all().delete()
    app = browser_of(game.host)
    page = app.get(game.get_absolute_url(), headers=IN_AN_APP).text
    assert "data-push=" not in page
    form = next(form for form in forms_of(page) if "carry-on" in form.action)
    leaving = app.post(form.action, form.hidden, headers=IN_AN_APP).url
    assert 'href="intent://' in app.get(leaving, headers=IN_AN_APP).text
    assert Client().post(leaving).url == game.get_absolute_url()
    assert "carry-on" not in app.get(game.get_absolute_url()).text


def test_whoever_is_blocked_is_told_so_at_the_sign_in_page():
    game = start()
    client = browser_of(game.host)
    account.block(game.host)
    assert "has blocked you" in text_of(client.get(game.get_absolute_url(), follow=True))


def test_groups_of_one_name_are_told_apart_by_their_members():
    kari = guest()
    for friend in ("Ola", "Åse"):
        start([kari, guest(friend)])
    page = text_of(browser_of(kari).get("/games/"))
    assert ("with Ola" in page, "with Åse" in page) == (True, True)


def test_a_latecomer_whose_seat_is_freed_stays_in_the_group():
    group, game, (kari, *_others) = friends_playing()
    lobby = next_game.play_again(play_out(game), kari, "")
    latecomer = tables.sit_down(lobby, guest("Sen"))
    tables.remove(lobby, kari, latecomer.pk)
    assert not lobby.seats.filter(name="Sen").exists()
    assert browser_of(latecomer.user).get(group.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_host_who_gives_the_number_gets_the_usual_table_too(client, players):
    client.post("/new/", {"name": "Kari", "length": "days", "players": players})
    assert Game.objects.get().table == usual_table(players)


def test_a_table_with_no_partners_promises_none_and_a_growing_one_no_size(client):
    alone = open_lobby(table=Table("SHD", 1, 1))
    assert "secret partner win" not in text_of(client.get(f"/join/{link_key(alone.group)}/"))
    Game.objects.update(grows=True)
    assert "1 seated" in text_of(browser_of(alone.host).get("/games/"))
    assert "3 teams" not in client.get(f"/join/{link_key(alone.group)}/").text


def test_a_closed_link_takes_no_request_by_a_tables_address_either(client):
    game = start()
    Group.objects.update(link_is_open=False)
    client.post(f"/back/?next={game.get_absolute_url()}", {"claim": "", "name": "Ola"})
    assert not HandOver.objects.exists()
