"""What a seat notes for itself: whether it takes notices, and how much it has seen."""

from accounts.common.errors import AlreadySo
from accounts.models import User
from games.models import Game, Seat
from games.services.changes import changing_privately
from games.services.checks import require_seat


def mute_game(game: Game, user: User, *, muted: bool) -> None:
    with changing_privately(game) as game:
        seat = require_seat(game, user)
        if seat.muted == muted:
            raise AlreadySo
        seat.muted = muted
        seat.save(update_fields=["muted"])


def mark_seen(game: Game, seat: Seat, moves: int | None = None) -> None:
    """Record how many moves the seat has seen (by default all), so the next recap starts there.

    This does not change the game, so it takes no lock.
    """
    moves = game.move_count if moves is None else min(moves, game.move_count)
    if seat.seen_moves is None or seat.seen_moves < moves:
        behind = Seat.objects.filter(pk=seat.pk, user=seat.user_id).exclude(seen_moves__gte=moves)
        behind.update(seen_moves=moves)
        seat.seen_moves = moves
