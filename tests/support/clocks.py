"""Two ways to stop a turn's clock."""

from datetime import time

from accounts.models import User
from games.services.table import prompts
from tests.support.tables import answer


def sleepers(game, start=time(23), end=time(7)):
    """Everybody keeps quiet hours in Oslo, from the next turn on."""
    User.objects.update(time_zone="Europe/Oslo", quiet_from=start, quiet_until=end)
    answer(game)


def pause(game, paused=True):
    prompts.set_paused(game, game.host, paused=paused)
