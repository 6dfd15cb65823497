"""The shared screen: the public table, for a room."""

from datetime import timedelta

from games.services import links
from games.services.groups import next_game
from games.services.table import ending
from games.streams.checks import _is_let_in
from tests.support.links import invite_key, screen_key, spectator_key
from tests.support.pages import forms_of, text_of
from tests.support.positions import finished
from tests.support.tables import browser_of, fresh, open_lobby, person_at, start


def screen_of(game):
    return browser_of(game.host).post(f"/g/{game.code}/screen/", {"here": ""}).url


def test_it_shows_the_invite_while_the_lobby_fills_and_a_spectator_gets_none(client):
    game = open_lobby()
    links.allow_spectators(game, game.host, allowed=True)
    page = client.get(screen_of(game)).text
    game = fresh(game)
    assert invite_key(game) in page
    assert client.get(f"/g/{game.code}/qr.svg?key={screen_key(game)}").status_code == 200
    assert client.get(f"/g/{game.code}/qr.svg?key={spectator_key(game)}").status_code == 404
    assert invite_key(game) not in client.get(f"/g/{game.code}/?key={spectator_key(game)}").text


def test_it_shows_no_secret_and_takes_no_move_though_a_player_is_signed_in_on_it():
    game = start()
    page = browser_of(game.host).get(screen_of(game))
    assert 'id="seat-0"' in page.text
    assert "secret" not in page.text.replace("Secret Partners", "")
    assert [form.action for form in forms_of(page.text)] == ["/language/"]


def test_one_that_is_turned_off_does_not_fall_back_to_the_hand_of_whoever_is_signed_in():
    game = start()
    screen = screen_of(game)
    host = browser_of(game.host)
    host.post(f"/g/{game.code}/screen/", {"off": ""})
    assert host.get(screen).status_code == 404
    assert screen_of(game) != screen


def test_only_the_host_can_copy_its_link(client):
    game = start()
    screen = screen_of(game)
    links.allow_spectators(game, game.host, allowed=True)
    assert screen in browser_of(game.host).get(f"/g/{game.code}/manage/").text
    assert screen not in browser_of(person_at(game, 1)).get(f"/g/{game.code}/manage/").text
    game = fresh(game)
    assert screen_key(game) not in client.get(f"/g/{game.code}/?key={spectator_key(game)}").text


def test_it_goes_on_to_the_rematch_unless_that_has_turned_it_off(client):
    game = finished()
    screen = screen_of(game)
    assert "Ask for a rematch" in text_of(client.get(screen))
    again = next_game.play_again(game, person_at(game, 1), "")
    next_screen = screen.replace(game.code, again.code)
    assert f'data-next-screen="{next_screen}"' in client.get(screen).text
    assert "Scan the code" in text_of(client.get(next_screen))
    links.stop_screen(fresh(again), again.host)
    assert [client.get(link).status_code for link in (screen, next_screen)] == [404, 404]


def test_it_catches_up_without_a_recap_that_nobody_would_dismiss(client):
    game = finished()
    poll = screen_of(game).replace("?", "poll/?since=1&away_since=1&")
    page = client.get(poll, headers={"HX-Request": "true"}).text
    assert "data-rewinds" in page
    assert "Since you were here" not in page


def has_ended(client, screen):
    """Whether the page says so. Its stream must agree, both a new one and one that is open."""
    page = client.get(screen)
    ended = page.status_code == 404 and "12 hours have passed" in text_of(page)
    assert client.get(screen.replace("?", "events/?")).status_code == (404 if ended else 204)
    code, key = screen.split("/")[2], screen.partition("key=")[2]
    assert _is_let_in((code, None, key)) != ended
    return ended


def test_its_link_ends_12_hours_after_its_game_and_no_later_rematch_revives_it(client, clock):
    game = finished()
    screen = screen_of(game)
    clock.shift(timedelta(hours=11, minutes=59))
    assert not has_ended(client, screen)
    clock.shift(timedelta(minutes=2))
    assert has_ended(client, screen)
    assert 'href="/games/"' in client.get(screen).text
    again = next_game.play_again(game, game.host, "")
    assert has_ended(client, screen)
    assert has_ended(client, screen.replace(game.code, again.code))
    host = browser_of(game.host)
    assert screen not in host.get(f"/g/{game.code}/manage/").text
    assert "over 12 hours ago" in text_of(host.post(f"/g/{game.code}/screen/"))
    assert not has_ended(client, screen_of(again))


def test_a_rematch_keeps_the_link_alive_only_if_the_screen_has_shown_it(client, clock):
    shown, unshown = finished(), finished()
    screens = [screen_of(shown), screen_of(unshown)]
    again = next_game.play_again(shown, shown.host, "")
    next_game.play_again(unshown, unshown.host, "")
    client.get(screens[0].replace(shown.code, again.code))
    clock.shift(timedelta(hours=13))
    assert [has_ended(client, screen) for screen in screens] == [False, True]
    ending.cancel(again, again.host)
    clock.shift(timedelta(hours=13))
    assert has_ended(client, screens[0])
