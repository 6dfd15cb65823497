"""The roll call asks a live game's people whether they are there, before its clocks run.

Every function here that takes a game needs it locked.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic, User
from games.models import Game, Seat
from games.notices import queue

# Whoever sat down this shortly before the deal is taken to be here still.
STILL_HERE = timedelta(minutes=10)
# How long those who are here wait for the others.
WAIT = timedelta(minutes=10)


def begin(game: Game, seats: Sequence[Seat], dealt_by: User | None) -> None:
    """At the deal of a live game, call whoever may have wandered off."""
    now = timezone.now()
    # At a set time nobody has asked for the deal, so anyone may be elsewhere.
    is_set_time = bool(game.starts_at and game.starts_at <= now)
    asker = dealt_by.pk if dealt_by else None
    for seat in seats:
        is_fresh = seat.sat_down_at and now - seat.sat_down_at <= STILL_HERE
        if seat.user_id not in (None, asker) and (is_set_time or not is_fresh):
            seat.presence = Seat.Presence.CALLED
            seat.save(update_fields=["presence"])
    if unanswered(seats):
        # A lobby that fills early gives nobody's seat to a stand-in before its set time.
        game.roll_call_until = max(game.starts_at or now, now) + WAIT
        tell(game, unanswered(seats))


def follow_answers(game: Game, seats: Sequence[Seat]) -> None:
    """Clear the roll call's deadline once all have answered, or set one if somebody is waiting."""
    if not (called := unanswered(seats)):
        game.roll_call_until = None
    elif not game.roll_call_until and holds_somebody_up(game, seats):
        game.roll_call_until = timezone.now() + WAIT
        tell(game, called)


def unanswered(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.is_called]


def holds_somebody_up(game: Game, seats: Sequence[Seat]) -> bool:
    """Whether somebody who is there waits for the roll call, and for nothing else."""
    is_anyone_here = any(s.user_id and s.presence == Seat.Presence.PRESENT for s in seats)
    return is_anyone_here and not game.is_paused


def tell(game: Game, seats: Sequence[Seat]) -> None:
    queue.tell(game, seats, NoticeKind.ROLL_CALL, Topic.TURN)
