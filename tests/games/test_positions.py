"""Other tests trust the named positions to be what playing there would have given."""

import pytest
from django.forms.models import model_to_dict

from games.models import Result
from games.rules.table import Table
from games.services.audit import audit
from tests.support.positions import asked_to, finished, heading_for
from tests.support.tables import finish, fresh, play_to, prompts, start

pytestmark = pytest.mark.usefixtures("clock")


def stored(game):
    game = fresh(game)
    # By seat and turn, since the rolls of a throw may come in any order.
    moves = game.moves.order_by("seat", "turn")
    results = Result.objects.filter(seat__game=game).order_by("seat__number")
    return {
        "game": (game.status, game.winner, game.move_count, game.snapshot, game.ended_at),
        "moves": list(moves.values_list("seat", "turn", "trick", "action", "value", "by")),
        "asked": [(p.seat.number, p.turn, p.action, p.deadline) for p in prompts(game)],
        "results": [model_to_dict(result, exclude=["seat"]) for result in results],
    }


@pytest.mark.parametrize("people", [1, 4])
def test_a_ready_finished_game_is_the_one_that_playing_gives(people):
    table = Table("SH", 2, 1)
    ready = finished(people, table)
    assert stored(ready) == stored(finish(start(people, table)))
    assert audit(ready, rebuild=False).faults == []


@pytest.mark.parametrize("action", ["roll", "remove", "crown"])
def test_a_named_position_is_the_one_that_playing_gives(action):
    played = heading_for(action)
    play_to(played, action)
    ready = asked_to(action)
    assert stored(ready) == stored(played)
    assert audit(ready, rebuild=False).faults == []
