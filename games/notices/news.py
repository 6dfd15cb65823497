"""Notices about a game's life."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.delivery.notice import Notice
from accounts.delivery.outbox import composes
from accounts.models import Channel, Delivery
from games import words
from games.models import Game, Move, Seat
from games.selectors.state import prompt_of, seat_view, seats_of

from .addressee import addressed, addressee

# A subject and its lines, or None if the news is stale.
Words = tuple[str, ...] | None


def news(kind: str) -> Callable[[Callable[[Seat, Game], Words]], None]:
    def register(write: Callable[[Seat, Game], Words]) -> None:
        @composes(kind)
        def compose(delivery: Delivery) -> Notice | None:
            seat = addressee(delivery)
            if not seat or not (written := write(seat, seat.game)):
                return None
            if kind == "started" and delivery.channel == Channel.PUSH and prompt_of(seat):
                return None  # it could replace the "your turn" that goes out beside it
            return addressed(Notice(written[0], written[1:], button=_("Go to the table")), seat)

    return register


@news("started")
def started(seat: Seat, game: Game) -> Words:
    if not game.is_running or game.moves.filter(seat=seat.number, by=Move.By.PLAYER).exists():
        return None
    return _("The game has started"), _("The cards are dealt. Come and see your secret team.")


@news("finished")
def finished(seat: Seat, game: Game) -> Words:
    view = seat_view(game, seats_of(game), None)
    return (
        _("The game is over"),
        _("The game is won by %(suit)s!") % {"suit": words.suit_name(game.winner)},
        words.score_line(view.scores),
        *[_("The lead was shared, so a final war decided.")] * view.lead_was_shared,
        _("Come and see who was with whom."),
    )


@news("seated")
def seated(seat: Seat, game: Game) -> Words:
    return _("You have a seat"), _("An admin has given you a seat in a game that is under way.")


@news("cancelled")
def cancelled(seat: Seat, game: Game) -> Words:
    return _("The table is closed"), _("The game was cancelled.")


@news("closing")
def closing(seat: Seat, game: Game) -> Words:
    if not (game.closing and game.idle_at):
        return None
    line = _("Nobody is playing. The table closes %(time)s, unless somebody comes back.")
    return _("The table will close"), line % {"time": words.local_time(game.idle_at)}


@news("autopilot")
def autopilot(seat: Seat, game: Game) -> Words:
    if not (seat.autopilot and game.is_running):
        return None
    line = _("You missed several turns, so a stand-in plays for you. One tap takes the seat back.")
    return _("Your seat is on autopilot"), line


@news("revealed")
def revealed(seat: Seat, game: Game) -> Words:
    return _("An admin has seen the hands"), _("An admin has looked at all hands and teams.")


@news("rematch")
def rematch(seat: Seat, game: Game) -> Words:
    if not (game.rematch and game.rematch.in_lobby):
        return None
    if game.rematch.seats.filter(user=seat.user).exists():
        return None
    return _("A rematch is waiting"), _("The same table is being set again. One tap seats you.")
