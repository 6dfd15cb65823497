"""Who is still at the table: missed turns, autopilot, the host's role, and an empty table."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.models import Topic, User
from games.models import Announcement, Game, Seat
from games.notices import queue
from games.selectors.host import host_is_silent

from .base import announce, lock, lock_running, publish, seat_of, stir
from .turns import Turns

MISSES_BEFORE_AUTOPILOT = 2
CLOSING_TIME = timedelta(days=3)

Kind = Announcement.Kind


@transaction.atomic
def set_autopilot(game: Game, user: User, *, on: bool) -> None:
    turns = Turns(lock_running(game))
    seat = seat_of(user, turns.seats)
    if not on:
        come_back(turns, seat)
    elif not seat.autopilot:
        _start_autopilot(turns, seat, Seat.Autopilot.CHOSEN)
    stir(turns.game)
    turns.save(changed=True)


@transaction.atomic
def claim_host(game: Game, user: User) -> None:
    game = lock(game)
    seat = seat_of(user, list(game.seats.all()))
    if not host_is_silent(game):
        raise Refused(_("The host has been here in the last week."))
    game.host = user
    announce(game, Kind.NEW_HOST, seat=seat)
    stir(game)
    publish(game)


def count_miss(turns: Turns, seat: Seat) -> None:
    seat.misses += 1
    seat.save(update_fields=["misses"])
    if seat.misses >= MISSES_BEFORE_AUTOPILOT:
        _start_autopilot(turns, seat, Seat.Autopilot.MISSED)
        queue.tell(turns.game, [seat], "autopilot", Topic.REMINDER)


def come_back(turns: Turns, seat: Seat) -> None:
    if seat.autopilot:
        announce(turns.game, Kind.AUTOPILOT_OFF, seat=seat)
    seat.misses = 0
    seat.autopilot = ""
    seat.save(update_fields=["misses", "autopilot"])
    take_roll_call(turns.game, turns.seats)


def take_roll_call(game: Game, seats: list[Seat]) -> None:
    """Pass the host's role on if the host is gone, and start closing if everybody is."""
    people = [seat for seat in seats if seat.user_id]
    present = [seat for seat in people if seat.autopilot != Seat.Autopilot.MISSED]
    fit_to_host = [seat for seat in present if not seat.autopilot] or present or people
    if game.host_id not in [seat.user_id for seat in present or people]:
        game.host_id = fit_to_host[0].user_id if fit_to_host else None
        if fit_to_host and game.is_running:
            announce(game, Kind.NEW_HOST, seat=fit_to_host[0])
    was_deserted = game.deserted
    game.deserted = not present
    if game.deserted and not was_deserted:
        warn_of_closing(game, people)
    elif was_deserted:
        stir(game)


def warn_of_closing(game: Game, seats: list[Seat]) -> None:
    game.closing = True
    game.idle_at = timezone.now() + CLOSING_TIME
    announce(game, Kind.CLOSING)
    queue.tell(game, seats, "closing", Topic.REMINDER)


def _start_autopilot(turns: Turns, seat: Seat, why: str) -> None:
    seat.autopilot = why
    seat.save(update_fields=["autopilot"])
    announce(turns.game, Kind.AUTOPILOT_ON, seat=seat)
    take_roll_call(turns.game, turns.seats)
