"""Noting who is playing their own seat: missed turns, autopilot, the roll call, and coming back.

What that means for the table is decided in `phases.py`, when the batch is saved.
"""

from django.db.models import Q

from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic, User
from games.models import AnnouncementKind, Game, Seat
from games.notices import queue
from games.services.announcements import announce
from games.services.changes import changing, changing_privately
from games.services.checks import require_host, require_open, require_running, require_seat, seat_of

from . import roll_call
from .closing import restart_idle_timer
from .move_batch import MoveBatch

Presence = Seat.Presence

MISSES_BEFORE_AUTOPILOT = 2
# The person did not choose these states, so anything that they do at the table ends them.
_UNCHOSEN = (Presence.CALLED, Presence.MISSED)


def come_back(game: Game, user: User) -> None:
    """Say that the person is here, which takes their seat back and keeps the table open."""
    with changing(game, resets_idle=True) as game:
        require_open(game)
        require_seat(game, user)
        _take_seat_back(game, user)


def note_act(code: str, user: User) -> None:
    """Take something that the person does at this table as a sign that they are still playing."""
    at_risk = Q(presence__in=_UNCHOSEN) | Q(misses__gt=0) | Q(game__closes_at__isnull=False)
    seats = Seat.objects.filter(at_risk, user=user, game__code=code, game__ended_at=None)
    for game_pk in seats.values_list("game", flat=True):
        # A single missed turn is cleared privately, or the others would learn of a private act.
        with changing_privately(game_pk) as game:
            is_back = seats.filter(presence__in=_UNCHOSEN).exists()
            if is_back:
                _take_seat_back(game, user)
                game.has_news = True
            seats.update(misses=0)
            if is_back or game.closes_at:
                restart_idle_timer(game)


def choose_autopilot(game: Game, user: User) -> None:
    """Have a stand-in play the person's seat in this game, until they take it back."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        batch = MoveBatch(game)
        mark(game, seat_of(user, batch.seats), Presence.AUTOPILOT)
        batch.save()


def start_without_the_rest(game: Game, host: User) -> None:
    """End a roll call early, at the host's request."""
    with changing(game, resets_idle=True) as game:
        require_running(game)
        require_host(game, host)
        batch = MoveBatch(game)
        mark_present(game, seat_of(host, batch.seats))
        _give_up_on_the_called(batch)
        batch.save()


def end_roll_call(game: Game) -> None:
    """End a locked game's roll call when its time is up."""
    batch = MoveBatch(game)
    if roll_call.holds_somebody_up(game, batch.seats):
        _give_up_on_the_called(batch)
    # Otherwise the wait begins anew with the first answer, or at the end of the pause.
    game.roll_call_until = None
    batch.save()


def mark_missed(game: Game, seat: Seat) -> None:
    """Count a turn that ran out in a locked game. Enough of them in a row start the autopilot."""
    seat.misses += 1
    seat.save(update_fields=["misses"])
    if seat.misses >= MISSES_BEFORE_AUTOPILOT:
        mark(game, seat, Presence.MISSED)
        queue.tell(game, [seat], NoticeKind.AUTOPILOT, Topic.REMINDER)


def mark_present(game: Game, seat: Seat) -> None:
    """Forget the missed turns and the absence of a seat in a locked game."""
    if seat.misses or seat.away_until:
        seat.misses = 0
        seat.away_until = None
        seat.save(update_fields=["misses", "away_until"])
    mark(game, seat, Presence.PRESENT)


def mark(game: Game, seat: Seat, presence: Presence) -> None:
    """Change a seat's presence in a locked game, and log it if a stand-in comes or goes."""
    if seat.presence == presence:
        return
    had_stand_in = seat.has_stand_in
    seat.presence = presence
    seat.save(update_fields=["presence"])
    if seat.has_stand_in != had_stand_in:
        kind = AnnouncementKind.AUTOPILOT_OFF if had_stand_in else AnnouncementKind.AUTOPILOT_ON
        announce(game, kind, seat=seat)


def _take_seat_back(game: Game, user: User) -> None:
    if game.is_running:
        batch = MoveBatch(game)
        mark_present(game, seat_of(user, batch.seats))
        batch.save()


def _give_up_on_the_called(batch: MoveBatch) -> None:
    """Give a stand-in to whoever has not answered, so that no clock runs out on them."""
    absent = roll_call.unanswered(batch.seats)
    for seat in absent:
        mark(batch.game, seat, Presence.MISSED)
    roll_call.tell(batch.game, absent)
