"""A change to a lobby that crosses somebody sitting down."""

from functools import partial

import pytest

from games.rules.table import Table
from games.services.lobby import tables
from tests.games.test_races import at_once
from tests.support.links import invite_key
from tests.support.tables import browser_of, fresh, guest, open_lobby

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.stack]


@pytest.mark.parametrize(("route", "form"), [("terms", {"players": 2}), ("start", {})])
def test_the_newcomer_is_dealt_in_or_refused_and_the_seats_are_whole(route, form):
    game = open_lobby(table=Table())
    tables.sit_down(game, guest("Ola"))
    _changed, joined = at_once(
        partial(browser_of(game.host).post, f"/g/{game.code}/{route}/", form),
        partial(browser_of(guest("Åse")).post, f"/join/{invite_key(game)}/"),
    )
    game = fresh(game)
    numbers = [seat.number for seat in game.seats.all()]
    assert joined.status_code < 500
    if game.seats.filter(name="Åse").exists():
        assert numbers == [0, 1, 2]
        assert (game.size, game.is_running) == ((8, False) if route == "terms" else (3, True))
    else:
        assert (numbers, game.size, game.is_running) == ([0, 1], 2, True)
