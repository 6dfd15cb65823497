"""Notices about a game's life. Each is written when it is sent, and is None if stale by then."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.delivery.notice import Notice
from games import words
from games.models import Game, Move, Seat
from games.presenters.story.headline import headline
from games.selectors.reach import waited_for_in_vain
from games.selectors.state import prompt_of, seat_view, seats_of


def started(seat: Seat) -> Notice | None:
    game = seat.game
    if not game.is_running or game.moves.filter(seat=seat.number, by=Move.By.PLAYER).exists():
        return None
    return Notice(
        _("The game has started"),
        (_("The cards are dealt. Come and see your secret team."),),
        # As a push, it could replace the "your turn" that goes out beside it.
        by_mail_only=bool(prompt_of(seat)),
    )


def finished(seat: Seat) -> Notice:
    game = seat.game
    seats = seats_of(game)
    view = seat_view(game, seats, None)
    lines = [
        f"{headline(game, seats)}.",
        _("The game is won by %(suit)s!") % {"suit": words.suit_name(game.winner)},
        words.score_line(view.scores),
    ]
    lines.append(_("Come and see who was with whom, and join the next game with one tap."))
    return Notice(_("The game is over"), tuple(lines), button=_("See the end, and play again"))


def seated(seat: Seat) -> Notice:
    line = _("An admin has given you a seat in a game that is under way.")
    return Notice(_("You have a seat"), (line,))


def cancelled(seat: Seat) -> Notice:
    return Notice(_("The table is closed"), (_("The game was cancelled."),))


def closing(seat: Seat) -> Notice | None:
    """Say that nobody is playing, and what will come of that."""
    game = seat.game
    if game.closes_at:
        line = _("Nobody is playing. The table closes %(time)s, unless somebody comes back.")
        when = words.local_time(game.closes_at)
        return Notice(_("The table will close"), (line % {"time": when},))
    if game.is_waiting:
        line = _("Nobody is playing, so the table waits until somebody comes back.")
        return Notice(_("The table is still waiting for you"), (line,))
    return None


def autopilot(seat: Seat) -> Notice | None:
    game = seat.game
    if not (game.is_running and seat.presence == Seat.Presence.MISSED):
        return None
    if game.is_waiting:
        # No stand-in plays. A table that will close has a notice of its own, which says more.
        return None if game.closes_at else closing(seat)
    line = _("You missed several turns, so a stand-in plays for you. One tap takes the seat back.")
    return Notice(_("Your seat is on autopilot"), (line,))


def out_of_reach(seat: Seat) -> Notice | None:
    late = waited_for_in_vain(seat.game, timezone.now() - seat.game.long_wait)
    if not (names := [str(other) for other in late if other != seat]):
        return None
    line = _("The table waits for %(names)s, and we can’t reach them. Nudge them in your chat.")
    return Notice(_("Somebody needs a nudge"), (line % {"names": words.listed(names)},))


def revealed(seat: Seat) -> Notice:
    line = _("An admin has looked at all hands and teams.")
    return Notice(_("An admin has seen the hands"), (line,))


def rematch(seat: Seat) -> Notice | None:
    again = seat.game.rematch
    if not (again and again.in_lobby) or again.seats.filter(user=seat.user).exists():
        return None
    line = _("The same table is being set again, and has a seat for you.")
    return Notice(_("A rematch is waiting"), (line,))


def new_host(seat: Seat) -> Notice | None:
    if not (seat.game.is_open and seat.game.host_id == seat.user_id):
        return None
    line = _("The host is gone, so the table’s options are now yours.")
    return Notice(_("You are the host"), (line,), by_mail_only=bool(prompt_of(seat)))


def former_host(seat: Seat) -> Notice | None:
    if not seat.game.is_open or seat.game.host_id == seat.user_id:
        return None
    line = _("You had not been playing, so another player has taken over. You keep your seat.")
    return Notice(_("The table has a new host"), (line,))


def removed(game: Game) -> Notice:
    line = _("The host removed you from the table before the cards were dealt.")
    return Notice(_("You no longer have a seat"), (line,))


def unseated(game: Game) -> Notice:
    line = _("Your seat at this table has passed to somebody else.")
    return Notice(_("You no longer have a seat"), (line,))
