"""Whether a table's notices get to the people who sit at it."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet, prefetch_related_objects

from accounts.delivery.reach import Hearing, Reach
from accounts.models import Topic
from games.models import Game, Prompt, Seat


def hearing_at(game: Game, seats: Sequence[Seat], topic: str) -> dict[Seat, Hearing]:
    """Answer for each seat whether a notice from this table on the topic would reach it now."""
    prefetch_related_objects(seats, "user__destinations")
    hearing = dict.fromkeys(seats, Hearing.NEVER)
    for seat in seats:
        if seat.user and takes_notices(game, seat):
            hearing[seat] = Reach(seat.user, list(seat.user.destinations.all())).hearing(topic)
    return hearing


def waited_for_in_vain(game: Game, since: datetime) -> list[Seat]:
    """The people who have been awaited since then, and whom no notice of their turn reaches."""
    if not game.is_playing:
        return []
    seats = list(awaited_people(game).filter(prompt__asked_at__lte=since).select_related("prompt"))
    hearing = hearing_at(game, seats, Topic.TURN)
    return [seat for seat in seats if not hearing[seat].gets_through]


def awaited_people(game: Game) -> QuerySet[Seat]:
    """The seats whose people are asked to move, or all people if the game waits for any of them."""
    if game.is_waiting:
        return game.seats.exclude(user=None)
    return game.seats.filter(prompt__answerer=Prompt.Answerer.PERSON)


def takes_notices(game: Game, seat: Seat) -> bool:
    return bool(seat.user_id) and not seat.muted and game.kind != Game.Kind.PRACTICE
