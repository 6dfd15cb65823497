"""Who is still at the table: missed turns, autopilot, the host's role, and an empty table."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic, User
from games.models import AnnouncementKind, Game, Seat
from games.notices import queue
from games.selectors.host import host_is_silent

from . import roll_call
from .announcements import announce
from .changes import changing
from .checks import require_host, require_running, require_seat, seat_of
from .move_batch import MoveBatch

MISSES_BEFORE_AUTOPILOT = 2
CLOSING_TIME = timedelta(days=3)


def set_autopilot(game: Game, user: User, *, on: bool) -> None:
    with changing(game, resets_idle=True) as game:
        require_running(game)
        batch = MoveBatch(game)
        seat = seat_of(user, batch.seats)
        if not on:
            mark_present(batch, seat)
        elif not seat.autopilot:
            start_autopilot(batch, seat, Seat.Autopilot.CHOSEN)
        batch.save()


def answer_roll_call(game: Game, user: User, *, without_the_rest: bool) -> None:
    """Say that the person is here. The host can also start without those who have not."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        batch = MoveBatch(game)
        seat = seat_of(user, batch.seats)
        if without_the_rest:
            require_host(game, user)
        # A tap that comes too late takes the seat back from the stand-in.
        if seat.is_called or seat.autopilot == Seat.Autopilot.MISSED:
            mark_present(batch, seat)
        if without_the_rest:
            _start_without_the_absent(batch)
        batch.save()


def close_roll_call(game: Game) -> None:
    """Stop waiting in a locked game whose roll call has had its time."""
    batch = MoveBatch(game)
    if game.paused:
        roll_call.end(game, batch.seats)  # the host has chosen to wait, and starts the clocks
    elif roll_call.is_anyone_here(batch.seats):
        _start_without_the_absent(batch)
    else:
        game.starts_at = None  # it holds nobody up, so the wait begins anew with the first answer
    batch.save()


def claim_host(game: Game, user: User) -> None:
    """Take the role over from a host who has gone silent."""
    with changing(game, resets_idle=True) as game:
        seat = require_seat(game, user)
        if not host_is_silent(game):
            raise Refused(_("The host has been here in the last week."))
        queue.tell(game, game.seats.filter(user=game.host_id), NoticeKind.FORMER_HOST)
        game.host = user
        announce(game, AnnouncementKind.NEW_HOST, seat=seat)


def mark_missed(batch: MoveBatch, seat: Seat) -> None:
    """Count a turn that ran out in a locked game. Enough of them in a row start the autopilot."""
    seat.misses += 1
    seat.save(update_fields=["misses"])
    if seat.misses >= MISSES_BEFORE_AUTOPILOT:
        start_autopilot(batch, seat, Seat.Autopilot.MISSED)
        queue.tell(batch.game, [seat], NoticeKind.AUTOPILOT, Topic.REMINDER)


def start_autopilot(batch: MoveBatch, seat: Seat, why: str) -> None:
    if not seat.autopilot:
        announce(batch.game, AnnouncementKind.AUTOPILOT_ON, seat=seat)
    seat.autopilot = why
    seat.save(update_fields=["autopilot"])
    check_who_is_left(batch.game, batch.seats)


def mark_present(batch: MoveBatch, seat: Seat) -> None:
    """Forget the missed turns of a seat in a locked game, and end its autopilot."""
    if seat.autopilot:
        announce(batch.game, AnnouncementKind.AUTOPILOT_OFF, seat=seat)
    seat.misses = 0
    seat.autopilot = ""
    seat.away_until = None
    seat.is_called = False
    seat.save(update_fields=["misses", "autopilot", "away_until", "is_called"])
    check_who_is_left(batch.game, batch.seats)


def check_who_is_left(game: Game, seats: list[Seat]) -> None:
    """Pass a locked game's host role on if the host is gone, and start closing if everybody is."""
    people = [seat for seat in seats if seat.user_id]
    present = [seat for seat in people if seat.autopilot != Seat.Autopilot.MISSED]
    if game.host_id not in [seat.user_id for seat in present or people]:
        playing = [seat for seat in present if not seat.autopilot]
        _pass_host_role(game, playing or present or people)
    if not present and not game.deserted:
        warn_of_closing(game, people)
    game.deserted = not present


def warn_of_closing(game: Game, seats: list[Seat]) -> None:
    """Start the countdown to closing a locked game, and tell the seats."""
    game.closing = True
    game.idle_at = timezone.now() + CLOSING_TIME
    announce(game, AnnouncementKind.CLOSING)
    queue.tell(game, seats, NoticeKind.CLOSING, Topic.REMINDER)


def _start_without_the_absent(batch: MoveBatch) -> None:
    """Put whoever has not answered on autopilot, so that no clock runs out on them."""
    absent = roll_call.unanswered(batch.seats)
    # The host goes last, so that the role passes to somebody who is here.
    for seat in sorted(absent, key=lambda seat: seat.user_id == batch.game.host_id):
        start_autopilot(batch, seat, Seat.Autopilot.MISSED)
    roll_call.tell(batch.game, absent)


def _pass_host_role(game: Game, candidates: list[Seat]) -> None:
    game.host_id = candidates[0].user_id if candidates else None
    queue.tell(game, candidates[:1], NoticeKind.NEW_HOST)
    if candidates and game.is_running:
        announce(game, AnnouncementKind.NEW_HOST, seat=candidates[0])
