"""A newcomer is asked once how they want to be told."""

import pytest

from accounts.delivery import destinations
from accounts.links import personal_link
from accounts.models import Destination
from games.models import Pace
from games.services.lobby import tables
from tests.support.links import invite_key
from tests.support.pages import text_of
from tests.support.sharing import newcomer
from tests.support.tables import account, answer, awaited, browser_of, open_lobby, start

QUESTION = "How shall we tell you when it is your turn?"
HINT = 'id="hint-tell_me"'


def table_of(client, game):
    return client.get(game.get_absolute_url()).text


def tell(client, game, **form):
    return client.post(f"/g/{game.code}/tell-me/", form, follow=True)


def test_i_am_asked_right_after_sitting_down(client):
    game = open_lobby()
    page = client.post(f"/join/{invite_key(game)}/", {"name": "Ola"}, follow=True)
    assert page.request["PATH_INFO"] == game.get_absolute_url()
    assert QUESTION in page.text
    assert "hint-unreachable" not in page.text


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_not_if_i_have_given_an_address(is_confirmed):
    game = open_lobby()
    Destination.objects.update(confirmed=is_confirmed)
    assert QUESTION not in table_of(browser_of(game.host), game)


def test_not_in_practice(client):
    assert QUESTION not in client.post("/practice/", follow=True).text


def test_an_address_is_saved_and_must_be_confirmed(smtp):
    game = open_lobby(newcomer())
    page = tell(browser_of(game.host), game, email="kari@example.com")
    mailbox = destinations.mailbox(game.host)
    assert (mailbox.address, mailbox.confirmed) == ("kari@example.com", False)
    assert "Open the mail that we sent" in text_of(page)
    assert QUESTION not in page.text


def test_a_bad_address_leaves_the_question_open():
    game = open_lobby(newcomer())
    page = tell(browser_of(game.host), game, email="kari")
    assert "valid email address" in text_of(page)
    assert QUESTION in page.text
    assert not destinations.mailbox(game.host)


def test_a_personal_link_does_not_let_an_accounts_address_be_changed(client):
    game = open_lobby(account())
    client.post(personal_link(game.host))
    assert "This needs your password." in text_of(tell(client, game, email="other@example.com"))
    assert not Destination.objects.filter(address="other@example.com").exists()


def test_after_no_thanks_no_table_asks_or_warns_again():
    me = newcomer()
    client = browser_of(me)
    first = open_lobby(me)
    tell(client, first)
    for game in (first, open_lobby(me), start([me])):
        page = table_of(client, game)
        assert QUESTION not in page
        assert "We have no way to tell you" not in page


def test_whoever_takes_the_last_seat_is_asked_at_the_table():
    game = open_lobby(bots=6)
    seat = tables.sit_down(game, newcomer("Ola"))
    assert HINT in table_of(browser_of(seat.user), game)


def test_a_live_game_asks_only_once_i_have_played_my_first_card():
    game = start([newcomer(f"Venn {n}") for n in range(8)], pace=Pace.LIVE)
    client = browser_of(awaited(game).seat.user)
    assert HINT not in table_of(client, game)
    answer(game)
    assert HINT in table_of(client, game)
