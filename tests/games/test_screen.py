"""The shared screen: the public table, for a room."""

from games.services import options
from games.services.groups import next_game
from tests.support.pages import forms_of, text_of
from tests.support.positions import finished
from tests.support.tables import browser_of, fresh, open_lobby, person_at, start


def screen_of(game):
    return browser_of(game.host).post(f"/g/{game.code}/screen/", {"here": ""}).url


def test_it_shows_the_invite_while_the_lobby_fills_and_a_spectator_gets_none(client):
    game = open_lobby()
    options.allow_spectators(game, game.host, allowed=True)
    page = client.get(screen_of(game)).text
    game = fresh(game)
    assert game.invite_key in page
    assert client.get(f"/g/{game.code}/qr.svg?key={game.screen_key}").status_code == 200
    assert client.get(f"/g/{game.code}/qr.svg?key={game.spectator_key}").status_code == 404
    assert game.invite_key not in client.get(f"/g/{game.code}/?key={game.spectator_key}").text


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
    options.allow_spectators(game, game.host, allowed=True)
    assert screen in browser_of(game.host).get(f"/g/{game.code}/manage/").text
    assert screen not in browser_of(person_at(game, 1)).get(f"/g/{game.code}/manage/").text
    game = fresh(game)
    assert game.screen_key not in client.get(f"/g/{game.code}/?key={game.spectator_key}").text


def test_it_goes_on_to_the_rematch_unless_that_has_turned_it_off(client):
    game = finished()
    screen = screen_of(game)
    assert "Ask for a rematch" in text_of(client.get(screen))
    again = next_game.play_again(game, person_at(game, 1), "")
    next_screen = screen.replace(game.code, again.code)
    assert f'data-next-screen="{next_screen}"' in client.get(screen).text
    assert "Scan the code" in text_of(client.get(next_screen))
    options.allow_screen(again, again.host, allowed=False)
    assert again.code not in client.get(screen).text


def test_it_catches_up_without_a_recap_that_nobody_would_dismiss(client):
    game = finished()
    poll = screen_of(game).replace("?", "poll/?since=1&away_since=1&")
    page = client.get(poll, headers={"HX-Request": "true"}).text
    assert "data-rewinds" in page
    assert "Since you were here" not in page
