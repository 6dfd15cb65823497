"""For support: an admin's look at a running game's hands and teams. Never at its seed."""

from django.db import transaction

from accounts.common.errors import NotAllowed
from accounts.models import User
from games.models import Announcement, Game
from games.notices import queue
from games.selectors.state import seats_of

from .base import ADMIN, announce, lock_running, publish


@transaction.atomic
def reveal(game: Game, admin: User) -> list[tuple[str, str, str]]:
    """Each seat's name, team and cards."""
    game = lock_running(game)
    seats = seats_of(game)
    if any(seat.user_id == admin.pk for seat in seats):
        raise NotAllowed("You are seated at this table, so you can't see its secrets.")
    # As a "former" occupant of no seat, the admin can't sit down here afterwards.
    announce(game, Announcement.Kind.REVEALED, by=ADMIN, former=admin.pk)
    publish(game)
    queue.tell(game, seats, "revealed")
    return [(str(seat), seat.hand.team, seat.hand.cards) for seat in seats]
