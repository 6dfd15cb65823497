"""Holding a locked live game's clocks until its people have said that they are here."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.delivery.kinds import NoticeKind
from accounts.models import Topic, User
from games.models import Game, Pace, Seat
from games.notices import queue
from games.selectors.state import prompt_of

from . import clock

# Whoever sat down this shortly before the deal is taken to be here still.
STILL_HERE = timedelta(minutes=10)
# How long those who are here wait for the others.
WAIT = timedelta(minutes=10)


def begin(game: Game, seats: Sequence[Seat], dealt_by: User | None) -> None:
    """At the deal of a live game, call whoever may have wandered off."""
    now = timezone.now()
    # A lobby that fills before its set time gives nobody's seat to a stand-in before that time.
    promised = max(game.starts_at or now, now)
    # At a set time nobody has asked for the deal, so anyone may be elsewhere.
    is_set_time = bool(game.starts_at and game.starts_at <= now)
    game.starts_at = None
    if game.pace != Pace.LIVE:
        return
    asker = dealt_by.pk if dealt_by else None
    called = [seat for seat in seats if _may_be_gone(seat, is_set_time) and seat.user_id != asker]
    if not called:
        return
    for seat in called:
        seat.is_called = True
    Seat.objects.bulk_update(called, ["is_called"])
    game.in_roll_call = True
    game.starts_at = promised + WAIT
    tell(game, called)


def settle(game: Game, seats: Sequence[Seat]) -> None:
    """End a roll call that waits for nobody, or set its limit now that somebody is here."""
    called = unanswered(seats)
    if not called:
        end(game, seats)
    elif not game.starts_at and is_anyone_here(seats):
        game.starts_at = timezone.now() + WAIT
        tell(game, called)


def end(game: Game, seats: Sequence[Seat]) -> None:
    """Start the clocks, unless the host has paused them meanwhile."""
    game.in_roll_call = False
    game.starts_at = None
    for seat in seats:
        if seat.is_called:
            seat.is_called = False
            seat.save(update_fields=["is_called"])
        if (prompt := prompt_of(seat)) and not game.paused:
            clock.resume(game, prompt)
            prompt.save()


def unanswered(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.holds_up_roll_call]


def is_anyone_here(seats: Sequence[Seat]) -> bool:
    return any(not (seat.is_called or seat.plays_itself) for seat in seats)


def tell(game: Game, seats: Sequence[Seat]) -> None:
    queue.tell(game, seats, NoticeKind.ROLL_CALL, Topic.TURN)


def _may_be_gone(seat: Seat, is_set_time: bool) -> bool:
    if not seat.user_id or seat.away_until:
        return False
    return is_set_time or not seat.sat_down_at or timezone.now() - seat.sat_down_at > STILL_HERE
