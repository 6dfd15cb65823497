"""Whether a table's notices get to the people who sit at it."""

from collections.abc import Sequence

from django.db.models import QuerySet, prefetch_related_objects

from accounts.delivery.reach import Hearing, Reach
from games.models import Game, Prompt, Seat


def hearing_at(game: Game, seats: Sequence[Seat], topic: str) -> dict[Seat, Hearing]:
    """Answer for each seat whether a notice from this table on the topic would reach it now."""
    prefetch_related_objects(seats, "user__destinations")
    hearing = dict.fromkeys(seats, Hearing.NEVER)
    for seat in seats:
        if seat.user and takes_notices(game, seat):
            hearing[seat] = Reach(seat.user, list(seat.user.destinations.all())).hearing(topic)
    return hearing


def awaited_people(game: Game) -> QuerySet[Seat]:
    """The seats whose people are asked to move, or all people if the game waits for any of them."""
    if game.is_waiting:
        return game.seats.exclude(user=None)
    return game.seats.filter(prompt__answerer=Prompt.Answerer.PERSON)


def takes_notices(game: Game, seat: Seat) -> bool:
    return bool(seat.user_id) and not seat.muted and game.kind != Game.Kind.PRACTICE
