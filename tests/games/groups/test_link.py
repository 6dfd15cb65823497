"""One link, for every reader and every game."""

import pytest
from django.test import Client

from accounts.models import Destination, User
from games.models import Game, Group, Member
from games.services import links
from games.services.groups import next_game
from games.services.lobby import tables
from games.services.table import chat, seats
from tests.support.friends import (
    deal_to,
    friends_playing,
    link_of,
    place_of,
    play_out,
    post_to,
)
from tests.support.links import invite_key, link_key, offer, screen_key, spectator_key
from tests.support.pages import forms_of, text_of
from tests.support.tables import address_of, browser_of, deliver, guest, open_lobby


def latecomer(group, name="Pål"):
    browser = Client()
    page = browser.post(link_of(group), {"name": name}, follow=True)
    return browser, User.objects.latest("pk"), page


def test_opening_a_table_makes_a_group_whose_link_is_the_invitation(client):
    page = client.post(
        "/new/",
        {"length": "days", "name": "Åse", "players": 5},
        follow=True,
        HTTP_ACCEPT_LANGUAGE="nb",
    )
    group = Group.objects.get()
    assert (group.name, group.language, group.host.name) == (Game.objects.get().title, "nb", "Åse")
    assert link_of(group) in page.text
    client.post("/practice/")
    assert Group.objects.count() == 1


def test_the_first_link_takes_a_member_to_whatever_is_on():
    group, game, people = friends_playing()
    first_link = f"/join/{invite_key(game)}/"
    ola = browser_of(people[1])
    assert ola.get(first_link).url == game.get_absolute_url()
    play_out(game)
    assert ola.get(first_link).url == group.get_absolute_url()
    second = next_game.deal(group, people[0])
    assert "Sit down as Ola" in text_of(ola.get(first_link))
    assert ola.post(first_link).url == second.get_absolute_url()
    assert ola.get(first_link).url == second.get_absolute_url()
    assert first_link in ola.get(second.get_absolute_url()).text


def test_a_latecomer_gets_a_place_in_the_next_game_which_grows_if_it_must():
    group, game, people = friends_playing(4)
    assert "you get a place in the next" in text_of(Client().get(link_of(group)))
    _browser, late, page = latecomer(group)
    assert "have a place in its next game" in text_of(page)
    second = next_game.play_again(play_out(game), people[0], "")
    assert second.seats.filter(user=late, contribution="").exists()
    assert (second.size, second.seats.exclude(bot="").count()) == (6, 1)
    assert place_of(group, late).wish == Member.Wish.ASK


def test_a_latecomer_watches_if_the_group_allows_it_and_reads_only_what_is_said_since(clock):
    group, game, people = friends_playing()
    chat.say(game, people[0], "Before he came")
    clock.shift(5)
    browser, _late, page = latecomer(group)
    clock.shift(5)
    chat.say(game, people[0], "Welcome")
    assert game.get_absolute_url() in page.text
    table = browser.get(game.get_absolute_url()).text
    assert ("Welcome" in table, "Before he came" in table) == (True, False)
    assert browser.get(f"/g/{game.code}/chat/").status_code == 404
    play_out(game)
    table = browser.get(game.get_absolute_url(), follow=True).text
    assert ("Welcome" in table, "Before he came" in table) == (True, False)
    assert browser.get(f"/g/{game.code}/story/").status_code == 200
    Group.objects.update(members_may_watch=False)
    assert browser.get(f"/g/{game.code}/story/").status_code == 404


def test_a_newcomer_sees_the_standings_but_no_game_from_before_they_came():
    group, game, _people = friends_playing()
    play_out(game)
    browser, _late, page = latecomer(group)
    assert "Season 1" in text_of(page)
    assert game.code not in page.text + browser.get(f"/groups/{group.code}/seasons/1/").text
    for path in ("", "story/", "replay/", "record.json", "events/"):
        assert browser.get(f"/g/{game.code}/{path}").status_code == 404


def test_the_link_shows_names_and_no_standings():
    group, game, _people = friends_playing()
    play_out(game)
    invitation, names = (text_of(Client().get(link_of(group) + path)) for path in ("", "as/"))
    assert "Been here before?" in invitation
    assert "Are you one of these? Kari Ola Åse" in names
    assert "Season" not in invitation + names


@pytest.mark.parametrize("typed", ["Ola", " ola ", "OIa"])
def test_a_name_that_is_there_already_asks_before_it_makes_a_person(client, typed):
    game = open_lobby()
    tables.sit_down(game, guest("Ola"))
    form = next(
        f for f in forms_of(client.get(link_of(game.group)).text) if "ask_first" in f.hidden
    )
    asked = client.post(link_of(game.group), form.hidden | {"name": typed})
    assert "Ola is here already. Is that you?" in text_of(asked)
    assert User.objects.count() == 2
    assert f'name="name" value="{typed}"' in asked.text
    another = next(form for form in forms_of(asked.text) if "randomness" in form.hidden)
    client.post(link_of(game.group), another.hidden | {"name": typed})
    assert game.seats.last().name == f"{typed.strip()} 2"


def test_a_closed_link_lets_only_members_in_and_a_new_one_kills_the_old():
    group, game, people = friends_playing()
    old = link_of(group)
    post_to(group, people[0], do="close_link", sure=1)
    for path in (old, link_of(group), f"/join/{invite_key(game)}/"):
        assert Client().post(path, {"name": "Per"}).status_code == 404
    assert browser_of(people[1]).get(old).url == game.get_absolute_url()
    assert "/join/" not in browser_of(people[1]).get(group.get_absolute_url()).text
    page = post_to(group, people[0], do="renew_link", sure=1)
    assert link_of(group) in page.text
    assert "no longer works" in text_of(Client().get(old))
    assert Client().get(link_of(group)).status_code == 200


def test_a_removed_person_is_refused_at_every_door(smtp):
    group, first, people = friends_playing()
    kari, ola, _ase = people
    play_out(first)
    running = deal_to(group, people)
    filling = next_game.deal(group, kari)
    links.allow_spectators(running, kari, allowed=True)
    asked = post_to(group, kari, do="remove", member=place_of(group, ola).pk)
    assert "Remove, and make a new link" in text_of(asked)
    assert place_of(group, ola).is_active
    post_to(group, kari, do="remove", member=place_of(group, ola).pk, sure=1)
    assert not running.seats.filter(user=ola).exists()
    seat_link = f"/seat/{offer(running, kari, 1).key}/"
    doors = [
        *(link_of(group), f"/join/{invite_key(filling)}/", seat_link),
        *(f"{link_of(group)}as/{place_of(group, people[2]).pk}/", f"/g/{first.code}/rematch/"),
        *(f"/groups/{group.code}/{door}/" for door in ("deal", "wish")),
    ]
    browser = browser_of(ola)
    assert {browser.post(door, {"claim": "", "wish": "in"}).status_code for door in doors} == {403}
    assert browser.get(f"/g/{running.code}/?key={spectator_key(running)}").status_code == 403
    assert "ematch" not in text_of(browser.get(first.get_absolute_url()))
    assert "ematch" not in text_of(browser.get("/games/"))
    deliver()
    assert any("no longer in the group" in mail.subject for mail in smtp.to(address_of(ola)))
    post_to(group, kari, do="let_back_in", member=place_of(group, ola).pk)
    assert browser.post(link_of(group)).url == filling.get_absolute_url()


def test_removing_can_renew_the_link_and_withdraw_the_screen_that_would_show_it():
    group, game, people = friends_playing()
    links.allow_screen(game, people[0])
    old = link_of(group)
    post_to(group, people[0], do="remove", member=place_of(group, people[1]).pk, sure=1, renew="")
    assert (Client().get(old).status_code, screen_key(game)) == (404, "")


def test_a_games_own_invitation_gives_a_seat_and_no_place_in_the_group(client):
    group, game, people = friends_playing()
    second = next_game.play_again(play_out(game), people[0], "")
    lobby_page = client.post(f"/join/{invite_key(second)}/", {"name": "Per"}, follow=True)
    assert second.seats.filter(name="Per").exists()
    assert link_key(group) not in lobby_page.text
    assert client.get(group.get_absolute_url()).status_code == 404


def test_a_full_group_refuses_and_leaves_nobody_behind(client, monkeypatch):
    group, _game, _people = friends_playing()
    monkeypatch.setattr(Group, "MOST_MEMBERS", 3)
    page = client.post(link_of(group), {"name": "Per"})
    assert (page.status_code, User.objects.count()) == (409, 3)
    assert "the most that it can have" in text_of(page)
    assert 'value="Per"' in page.text


def test_a_removed_tables_host_keeps_no_way_in(service):
    group, first, (kari, ola, ase) = friends_playing()
    play_out(first)
    dealt = deal_to(group, [ola, kari, ase])
    links.allow_screen(dealt, ola)
    play_out(dealt)
    running = deal_to(group, [ola, kari, ase])
    seat_link = f"/seat/{offer(running, ola, 1).key}/"
    # An earlier release let a table's host set its webhook.
    own = Destination.objects.create(
        channel="discord", address=f"{service.origin}/api/webhooks/2/a"
    )
    group.games.filter(pk=running.pk).update(chat_hook=own)
    post_to(group, kari, do="remove", member=place_of(group, ola).pk, sure=1)
    assert not group.games.exclude(chat_hook=None).exists()
    assert not any(map(screen_key, group.games.all()))
    assert Client().get(seat_link).status_code == 404
    for door in ("screen", "say"):
        assert browser_of(ola).post(f"/g/{dealt.code}/{door}/", {"text": "Hei"}).status_code == 403


def test_one_who_has_left_deals_nothing_and_never_sees_the_new_link():
    group, game, (kari, ola, _ase) = friends_playing()
    play_out(game)
    post_to(group, ola, do="leave", sure=1)
    browser = browser_of(ola)
    assert browser.post(f"/g/{game.code}/rematch/").status_code == 403
    links.allow_screen(game, kari)
    second = next_game.play_again(game, kari, "")
    Client().get(f"/g/{second.code}/?key={screen_key(game)}")
    assert browser.post(f"/g/{game.code}/rematch/").url == second.get_absolute_url()
    seats.leave(second, kari)
    post_to(group, kari, do="renew_link", sure=1)
    page = browser.post(f"/g/{second.code}/screen/", {"here": ""}, follow=True).text
    page += browser.get(second.get_absolute_url()).text
    assert (link_key(group) in page, screen_key(second) in page) == (False, False)
    removable = f'name="member" value="{place_of(group, ola).pk}"'
    assert removable in browser_of(kari).get(f"/groups/{group.code}/manage/").text


def test_unseating_a_stranger_and_renewing_keeps_them_out():
    game = open_lobby()
    stranger = tables.sit_down(game, guest("Stranger"))
    tables.remove(game, game.host, stranger.pk)
    post_to(game.group, game.host, do="renew_link", sure=1)
    assert browser_of(stranger.user).get(game.group.get_absolute_url()).status_code == 404
