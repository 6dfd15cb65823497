"""Whether a table's notices get to the people who sit at it."""

from collections.abc import Collection

from accounts.delivery.reach import Hearing, Reach
from accounts.models import User
from games.models import Game, Seat


def hearing_at(game: Game, seats: Collection[Seat], topic: str) -> dict[Seat, Hearing]:
    """Answer for each seat whether a notice from this table on the topic would reach it now."""
    listening = [seat.user_id for seat in seats if takes_notices(game, seat)]
    people = User.objects.filter(pk__in=listening).prefetch_related("destinations")
    hearing: dict[int | None, Hearing] = {
        user.pk: Reach(user, list(user.destinations.all())).hearing(topic) for user in people
    }
    return {seat: hearing.get(seat.user_id, Hearing.NEVER) for seat in seats}


def takes_notices(game: Game, seat: Seat) -> bool:
    return bool(seat.user_id) and not seat.muted and game.kind != Game.Kind.PRACTICE
