"""What the site says of a game is what is so."""

from datetime import timedelta

from accounts.links import personal_link
from games.models import Game, Message
from games.selectors.overview import site_overview
from games.services import links
from games.services.people import account
from games.services.table import options, prompts
from tests.support.links import screen_key, share_key, spectator_key
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import awaited, browser_of, fresh, guest, person_at, start


def test_my_games_says_that_a_game_is_paused_muted_or_waiting():
    game = start()
    me = person_at(game, (awaited(game).seat.number + 1) % 8)
    prompts.set_paused(game, game.host, paused=True)
    options.mute_game(game, me, muted=True)
    page = text_of(browser_of(me).get("/games/"))
    assert "Fredagsspill Paused · muted" in page
    assert "Running" not in page
    Game.objects.update(phase="waiting")
    assert "Fredagsspill Waiting for somebody to come back" in text_of(
        browser_of(me).get("/games/")
    )


def test_a_paused_game_is_not_stalled(clock):
    paused, _forgotten = start(), start()
    prompts.set_paused(paused, paused.host, paused=True)
    clock.shift(timedelta(days=3))
    assert site_overview().stalled == 1


def test_withdrawing_a_shared_game_closes_every_link_to_it(client):
    game = finished()
    links.allow_spectators(game, game.host, allowed=True)
    links.allow_screen(game, game.host)
    links.share(game, game.host, shared=True)
    game = fresh(game)
    paths = [f"/g/{game.code}/story/?key={key}" for key in (share_key(game), spectator_key(game))]
    paths.append(f"/g/{game.code}/?key={screen_key(game)}")
    assert [client.get(link).status_code for link in paths] == [200] * 3
    links.share(game, person_at(game, 1), shared=False)
    assert [client.get(link).status_code for link in paths] == [404] * 3


def test_the_oldest_of_5001_messages_is_a_page_away():
    game = start()
    Message.objects.bulk_create(
        Message(game=game, seat=0, author=game.host, text=f"Nummer {n}.") for n in range(5001)
    )
    page = text_of(browser_of(game.host).get(f"/g/{game.code}/chat/?page=51"))
    assert "Nummer 0." in page
    assert "Nummer 1." not in page


def test_the_log_tells_two_renamings_with_the_names_of_their_time():
    game = start()
    client = browser_of(game.host)
    for name in ("Kari N", "Kari"):
        client.post("/me/", {"name": name, "theme": "system"})
    log = text_of(client.get(game.get_absolute_url()))
    assert "Kari used to be called Kari N. Kari N used to be called Kari." in log


def test_a_blocked_persons_link_says_so(client):
    user = guest()
    account.block(user)
    assert "An admin has blocked you" in text_of(client.get(personal_link(user)))
    assert "blocked" not in text_of(client.get(f"/p/{user.code}-guess/"))


def test_whoever_has_turned_their_turns_off_is_told_that():
    game = start([guest(unwanted=["email:turn"])])
    assert "turned off notices of your turns" in text_of(browser_of(game.host).get("/games/"))
