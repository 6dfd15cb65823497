"""Being away until a date: autopilot in all of a person's games, which ends by itself."""

from datetime import datetime

from django.db import transaction

from accounts.common.locks import hold_person
from accounts.models import User
from games.models import Game, Seat
from games.selectors.mine import open_seats

from . import presence
from .changes import changing_all, restart_idle_timer
from .move_batch import MoveBatch


@transaction.atomic
def set_away(user: User, until: datetime | None) -> None:
    """Mark the person as away at their tables among friends, or with None as back."""
    hold_person(user)
    User.objects.filter(pk=user.pk).update(away_until=until)
    seats = open_seats(user).filter(game__kind=Game.Kind.FRIENDS)
    ids = set(seats.values_list("game", flat=True))
    with changing_all(ids, resets_idle=ids) as games:
        for game in games:
            for seat in game.seats.filter(user=user).exclude(away_until=until):
                _mark(game, seat.number, until)


def return_seats(game: Game, now: datetime) -> None:
    """Give a locked game's seats back to those whose time away is over."""
    for seat in game.seats.filter(away_until__lte=now):
        _mark(game, seat.number, None)


def _mark(game: Game, number: int, until: datetime | None) -> None:
    game.seats.filter(number=number).update(away_until=until)
    if not game.is_running:
        return
    batch = MoveBatch(game)
    seat = batch.seats[number]
    if seat.autopilot == Seat.Autopilot.CHOSEN:
        return  # it was chosen for this game, and outlasts the absence
    if not until:
        presence.mark_present(batch, seat)
        restart_idle_timer(game)
    elif game.deserted:
        # Nobody is waiting, so the game stands still, and stays open until they are back.
        game.idle_at = max(game.idle_at or until, until + presence.CLOSING_TIME)
    else:
        presence.start_autopilot(batch, seat, Seat.Autopilot.AWAY)
    batch.save()
