"""Practice games in named positions."""

from games.models import Game
from games.rules.engine import waiting

from .positions import position
from .tables import fresh


def practice_at(action):
    """The host, alone with bots, must play, roll, remove, add or crown."""

    def reached(state):
        decisions = [] if state.winner else waiting(state)[:1]
        return any(d.seat == 0 and d.action == action and len(d.options) != 1 for d in decisions)

    game = position(reached)
    game.seats.exclude(number=0).update(user=None, bot="easy")
    Game.objects.filter(pk=game.pk).update(kind="practice", group=None, version=game.version + 1)
    return fresh(game)
