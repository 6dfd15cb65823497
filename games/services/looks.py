"""Giving seats their colours and emblems. A bot gives its look up to a person who wants it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import MINUTE, Limit
from accounts.models import User
from games.looks import Look, free_look
from games.models import Game, Seat

from .changes import changing
from .checks import require_open, seat_of

CHANGES = Limit("look changes", 60, MINUTE)  # a person


def choose(game: Game, user: User, *, colour: str = "", emblem: str = "") -> None:
    """Change one or both parts of the person's look here, and remember it for their next seats."""
    CHANGES.spend(user.pk)
    with changing(game) as game:
        seats = list(game.seats.all())
        mine = seat_of(user, seats)
        require_open(game)
        look = Look(colour or mine.look.colour, emblem or mine.look.emblem)
        others = [seat for seat in seats if seat != mine]
        if holder := _person_with(look, others):
            raise Refused(_("%(name)s already has that colour and emblem.") % {"name": holder})
        if look != mine.look:
            _take_from_bots(look, others)
            _store(mine, look)
    # After the change, since a person's row may not be locked while a game's is.
    User.objects.filter(pk=user.pk).update(colour=look.colour, emblem=look.emblem)


def claim(number: int, user: User | None, others: Sequence[Seat]) -> Look:
    """Find the look for a person or bot who is taking a seat in a locked game."""
    taken = [seat.look for seat in others]
    if not user:
        return free_look(number, taken)
    if all(user.look) and not _person_with(user.look, others):
        _take_from_bots(user.look, others)
        return user.look
    return free_look(number, taken, user.look)


def _person_with(look: Look, seats: Sequence[Seat]) -> Seat | None:
    return next((seat for seat in seats if seat.look == look and not seat.bot), None)


def _take_from_bots(look: Look, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if seat.look == look:
            _store(seat, free_look(seat.number, [other.look for other in seats]))


def _store(seat: Seat, look: Look) -> None:
    seat.colour, seat.emblem = look
    seat.save(update_fields=["colour", "emblem"])
