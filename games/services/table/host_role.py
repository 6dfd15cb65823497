"""Passing the role of host to another player when a table's host is gone."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import AnnouncementKind, Game, Seat
from games.notices import queue
from games.selectors.host import host_is_silent
from games.services.announcements import announce
from games.services.changes import changing
from games.services.checks import require_seat


def claim(game: Game, user: User) -> None:
    """Take the role over from a host who has gone silent."""
    with changing(game, resets_idle=True) as game:
        seat = require_seat(game, user)
        if not host_is_silent(game):
            raise Refused(_("The host has been here in the last week."))
        _give(game, seat)


def pass_on_if_gone(game: Game, seats: Sequence[Seat]) -> None:
    """Find a locked game another host, if its own has left or has missed their turns."""
    people = [seat for seat in seats if seat.user_id]
    present = [seat for seat in people if seat.presence == Seat.Presence.PRESENT]
    host = next((seat for seat in people if seat.user_id == game.host_id), None)
    if host and host.presence != Seat.Presence.MISSED:
        return
    # A host who still has a seat gives way only to somebody who is there.
    if heirs := (present if host else present or people):
        _give(game, heirs[0])
        queue.tell(game, heirs[:1], NoticeKind.NEW_HOST)
    elif not host:
        game.host_id = None


def _give(game: Game, seat: Seat) -> None:
    queue.tell(game, game.seats.filter(user=game.host_id), NoticeKind.FORMER_HOST)
    game.host_id = seat.user_id
    announce(game, AnnouncementKind.NEW_HOST, seat=seat)
