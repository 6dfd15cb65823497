"""Giving seats their colours and emblems. A bot gives its look up to a person who wants it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import MINUTE, Limit
from accounts.models import User
from games.looks import NO_WISH, Look, free_look
from games.models import Game, Seat
from games.services.changes import changing_privately
from games.services.checks import require_lobby, seat_of

CHANGES = Limit("look changes", 60, MINUTE)  # a person
# How many past seats to read. With a full table's, their looks still can't use up all 96.
_LATEST_SEATS = 60


def choose(game: Game, user: User, *, colour: str = "", emblem: str = "") -> None:
    """Change one or both parts of the person's look here, and remember it for their next seats."""
    CHANGES.spend(user.pk)
    with changing_privately(game) as game:
        seats = list(game.seats.all())
        mine = seat_of(user, seats)
        require_lobby(game)
        look = Look(colour or mine.look.colour, emblem or mine.look.emblem)
        others = [seat for seat in seats if seat != mine]
        if holder := _person_with(look, others):
            raise Refused(_("%(name)s already has that colour and emblem.") % {"name": holder})
        if look != mine.look:
            _take_from_bots(look, others)
            _store(mine, look)
            game.has_news = True
    # After the change, since a person's row may not be locked while a game's is.
    User.objects.filter(pk=user.pk).update(colour=look.colour, emblem=look.emblem)


def claim(game: Game, number: int, user: User | None, others: Sequence[Seat]) -> Look:
    """Find the look for a person or bot who is taking a seat in a locked game.

    A person gets what they have chosen, and otherwise what they had in the group's last game.
    """
    taken = [seat.look for seat in others]
    if not user:
        return free_look(number, taken)
    earlier = _earlier_looks(game)
    last = earlier.pop(user.pk, NO_WISH)
    wish = Look(user.colour or last.colour, user.emblem or last.emblem)
    if all(wish) and not _person_with(wish, others):
        _take_from_bots(wish, others)
        return wish
    # The looks of those who may yet sit down are left for them.
    return free_look(number, [*taken, *earlier.values()], wish)


def _earlier_looks(game: Game) -> dict[int | None, Look]:
    """The latest look of each of the people who have last sat in the group's other games."""
    if not game.group_id:
        return {}
    seats = Seat.objects.filter(game__group=game.group_id, user__isnull=False).exclude(game=game)
    return {seat.user_id: seat.look for seat in reversed(seats.order_by("-pk")[:_LATEST_SEATS])}


def _person_with(look: Look, seats: Sequence[Seat]) -> Seat | None:
    return next((seat for seat in seats if seat.look == look and not seat.bot), None)


def _take_from_bots(look: Look, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if seat.look == look:
            _store(seat, free_look(seat.number, [other.look for other in seats]))


def _store(seat: Seat, look: Look) -> None:
    seat.colour, seat.emblem = look
    seat.save(update_fields=["colour", "emblem"])
