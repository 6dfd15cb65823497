"""Showing a running game's hands and teams to an admin, for support. The seed is never shown."""

from typing import NamedTuple

from accounts.common.errors import NotAllowed
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import AnnouncementKind, Game
from games.notices import queue
from games.selectors.state import seats_of
from games.services.announcements import announce
from games.services.changes import changing
from games.services.checks import ADMIN, require_running


class RevealedHand(NamedTuple):
    name: str
    team: str
    cards: str


def reveal(game: Game, admin: User) -> list[RevealedHand]:
    """Show an admin every hand, and tell the table that they have looked."""
    with changing(game) as game:
        require_running(game)
        seats = seats_of(game)
        if any(seat.user_id == admin.pk for seat in seats):
            raise NotAllowed("You are seated at this table, so you can't see its secrets.")
        # Recording the admin as `former` keeps them from taking a seat in this game later.
        announce(game, AnnouncementKind.REVEALED, by=ADMIN, former=admin.pk)
        queue.tell(game, seats, NoticeKind.REVEALED)
    return [RevealedHand(str(seat), seat.hand.team, seat.hand.cards) for seat in seats]
