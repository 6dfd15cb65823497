"""A change to a lobby that crosses somebody sitting down."""

from functools import partial

import pytest

from games.rules.table import Table
from games.services.lobby import tables
from tests.games.test_races import at_once
from tests.support.links import invite_key
from tests.support.tables import browser_of, fresh, guest, open_lobby

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.stack]


@pytest.mark.parametrize(
    ("route", "form"), [("terms", {"players": 2, "table": "2x1"}), ("start", {})]
)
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
    is_in = game.seats.filter(name="Åse").exists()
    if route == "start":
        assert (numbers, game.is_running) == (list(range(6)), True)
        assert game.seats.filter(bot="").count() == (3 if is_in else 2)
    elif is_in:
        assert (numbers, game.size, game.is_running) == ([0, 1, 2], 8, False)
    else:
        assert (numbers, game.size, game.is_running) == ([0, 1], 2, True)
