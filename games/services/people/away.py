"""Being away until a set day. A stand-in plays at the person's tables until then."""

from datetime import datetime

from django.db import transaction

from accounts.common.locks import hold_person
from accounts.models import User
from games.models import Game, Seat
from games.selectors.my_games import open_seats
from games.services.changes import changing, changing_all
from games.services.checks import seat_of
from games.services.table import presence
from games.services.table.closing import restart_idle_timer
from games.services.table.move_batch import MoveBatch


@transaction.atomic
def set_away(user: User, until: datetime | None) -> None:
    """Mark the person as away at their tables among friends. None means they are back."""
    hold_person(user)
    User.objects.filter(pk=user.pk).update(away_until=until)
    seats = open_seats(user).filter(game__kind=Game.Kind.FRIENDS)
    with changing_all(set(seats.values_list("game", flat=True))) as games:
        for game in games:
            for seat in game.seats.filter(user=user).exclude(away_until=until):
                _mark(game, seat.number, until)


def replace_autopilot(game: Game, user: User) -> None:
    """Let a stand-in that was chosen for this whole game stop at its person's return."""
    with changing(game) as game:
        batch = MoveBatch(game)
        presence.mark(game, seat_of(user, batch.seats), Seat.Presence.AWAY)
        batch.save()


def return_seats(game: Game, now: datetime) -> None:
    """Give a locked game's seats back to those whose time away is over."""
    for seat in game.seats.filter(away_until__lte=now):
        _mark(game, seat.number, None)
        game.has_news = True


def absence_at(game: Game, user: User) -> datetime | None:
    """Return when the absence ends of a person who takes a seat here, or None if there is none.

    An absence doesn't apply to a live or practice game: whoever sits down there means to play now.
    """
    return user.away_until if user.is_away and game.is_over_days else None


def _mark(game: Game, number: int, until: datetime | None) -> None:
    game.seats.filter(number=number).update(away_until=until)
    restart_idle_timer(game)
    if not game.is_running:
        return
    batch = MoveBatch(game)
    seat = batch.seats[number]
    if seat.presence == Seat.Presence.AUTOPILOT:
        pass  # it was chosen for this game, and outlasts the absence
    elif until:
        presence.mark(game, seat, Seat.Presence.AWAY)
    else:
        presence.mark_present(game, seat)
    batch.save()
