"""What the practice benchmark does in the site's own process."""

from itertools import pairwise

from django.db import transaction

from games.models import Game, Move, Terms
from games.rules.table import Table
from games.services.lobby import tables as lobby
from games.services.table import presence
from tests.support.tables import guest

LARGEST = Table("SHDC", 8, 8)


@transaction.atomic
def start_practice(games):
    """Games of 32 seats that play without a stop, each with a person of its own."""
    for _game in range(games):
        host = guest()
        game = lobby.open_table(host, "Practice", Terms(LARGEST), bots=31, kind=Game.Kind.PRACTICE)
        presence.choose_autopilot(game, host)


def practice_still_running():
    return Game.objects.filter(kind=Game.Kind.PRACTICE, status=Game.Status.RUNNING).count()


def times_of_bots(tables):
    """The seconds from each move until a bot's card that follows it, at the latest tables."""
    first, later = [], []
    for game in Game.objects.filter(kind=Game.Kind.FRIENDS).order_by("-pk")[:tables]:
        moves = list(game.moves.all())
        own = next(move.index for move in moves if move.by == Move.By.PLAYER)
        for before, move in pairwise(moves[own:]):
            if move.by == Move.By.BOT and move.action == "play":
                times = first if before.by == Move.By.PLAYER else later
                times.append((move.made_at - before.made_at).total_seconds())
    return {"A bot's answer to a person": first, "A bot's answer to another bot": later}
