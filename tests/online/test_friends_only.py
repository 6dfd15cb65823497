"""Who may open a table on a site for friends, and what a local site says of its links."""

import pytest

from games.models import Game
from games.services import links
from games.services.groups import departures
from tests.support.friends import friends_playing, link_of, place_of
from tests.support.links import invite_key, screen_key
from tests.support.pages import text_of
from tests.support.positions import finished
from tests.support.tables import account, browser_of, guest, open_lobby

pytestmark = pytest.mark.django_db


def may_start(browser):
    """Whether the buttons are shown, the page opens, and the two forms make games. All agree."""
    before = Game.objects.count()
    is_offered = "Practise against bots" in browser.get("/", follow=True).text
    opens = browser.get("/new/").status_code == 200
    browser.post("/new/", {"name": "Per", "length": "days", "players": 4})
    browser.post("/practice/")
    assert (opens, Game.objects.count() - before) == (is_offered, 2 * is_offered)
    return is_offered


def test_a_stranger_needs_an_invitation_and_is_told_so(client, settings):
    lobby = open_lobby()
    settings.FRIENDS_ONLY = True
    assert not may_start(client)
    assert not may_start(browser_of(account("Stranger")))
    for path in ("/", "/new/"):
        assert "Ask one of them for an invite link" in text_of(client.get(path))
    assert client.get("/learn/").status_code == 200
    client.post(f"/join/{invite_key(lobby)}/", {"name": "Per"})
    assert may_start(client)


def test_admins_and_members_may_until_they_are_removed(client, settings):
    group, _game, (kari, ola, _ase) = friends_playing()
    settings.FRIENDS_ONLY = True
    assert may_start(browser_of(account("Admin", is_staff=True)))
    client.post(link_of(group), {"name": "Per"})
    assert may_start(client)
    departures.remove(group, kari, place_of(group, ola).pk)
    assert not may_start(browser_of(ola))


def test_a_strangers_earlier_practice_gives_no_rematch(settings):
    game = finished([stranger := guest("Per")], kind=Game.Kind.PRACTICE)
    settings.FRIENDS_ONLY = True
    assert browser_of(stranger).post(f"/g/{game.code}/rematch/").status_code == 403


@pytest.mark.parametrize(
    ("site", "advice"),
    [
        ({}, "./run party in one room, or ./run online over the internet"),
        ({"IS_LOCAL": False}, "set SITE_URL"),
        ({"LINKS_ARE_LOCAL": False}, None),
    ],
)
def test_each_invitation_says_if_only_this_machine_can_open_it(settings, site, advice):
    game = open_lobby()
    links.allow_screen(game, game.host)
    for name, value in site.items():
        setattr(settings, name, value)
    table = game.get_absolute_url()
    for path in (table, f"{table}?key={screen_key(game)}", game.group.get_absolute_url()):
        text = text_of(browser_of(game.host).get(path))
        assert advice in text if advice else "own computer" not in text
