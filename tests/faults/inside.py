"""What the fault run does in the site's own process: setting tables, and reading the outcome."""

from django.db import transaction

from accounts.links import personal_link
from accounts.models import Delivery
from games.models import Game, Move, Seat
from tests.support.tables import guest, start


@transaction.atomic
def set_tables(games, people):
    tables = []
    for number in range(games):
        users = [guest(f"P{n}", f"g{number}p{n}@example.com") for n in range(people)]
        game = start(users, seed=number)
        link = {user: personal_link(user, game.get_absolute_url()) for user in users}
        tables.append([(f"g{number}p{n}@example.com", link[user]) for n, user in enumerate(users)])
    return tables


def outcome():
    seats = {
        (game, number): pk for pk, game, number in Seat.objects.values_list("pk", "game", "number")
    }
    moves = Move.objects.filter(by="player").values_list("game", "seat", "turn", "action", "value")
    sent = Delivery.objects.filter(state="sent")
    return {
        "finished": Game.objects.filter(status="finished").count(),
        "all_moves": Move.objects.count(),
        "moves": [
            (f"{seats[g, seat]}-{turn}", action, value) for g, seat, turn, action, value in moves
        ],
        "sent": list(sent.values_list("destination__address", flat=True)),
        "unsent": Delivery.objects.filter(state__in=["pending", "failed"]).count(),
    }
