"""Everything that is kept about a person, and no more of their games than they may see."""

from typing import Any

from accounts.models import User
from games.models import Message, Seat

from .downloads import record_document
from .notebook import notebook_of
from .state import plan_of, seat_view, seats_of

_PROFILE = (
    "name",
    "email",
    "joined_at",
    "language",
    "time_zone",
    "theme",
    "four_colours",
    "colour",
    "emblem",
    "quiet_from",
    "quiet_until",
    "unwanted",
)


def my_data(user: User) -> dict[str, Any]:
    said = Message.objects.filter(author=user).order_by("pk")
    return {
        "profile": {field: getattr(user, field) for field in _PROFILE},
        "notices_go_to": [str(destination) for destination in user.destinations.all()],
        "messages": list(said.values("game__title", "text", "said_at")),
        "games": [_game(seat) for seat in user.seats.select_related("game").order_by("pk")],
    }


def _game(seat: Seat) -> dict[str, Any]:
    game = seat.game
    seats = seats_of(seat.game)
    notebook = notebook_of(seat)
    entry = {
        "title": game.title,
        "status": game.status,
        "seat": seat.number,
        "look": seat.look._asdict(),
        "names": list(map(str, seats)),
        "notes": notebook.text,
        "guesses": notebook.guesses,
    }
    if game.is_finished:
        return entry | {"record": record_document(game, seats)}
    if not game.is_dealt:
        return entry
    view = seat_view(game, seats, seat)
    plan = plan_of(seat)
    return entry | {
        "suit": view.suit,
        "partners": view.partners,
        "hand": list(map(str, view.hand)),
        "plan": {
            name: getattr(plan, name) for name in ("roll_for_me", "orders", "ranking", "cards")
        },
        "moves": list(game.moves.values("seat", "action", "value")),
    }
