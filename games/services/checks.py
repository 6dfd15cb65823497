"""Who may do a thing, and when. Each check raises a refusal that says why not."""

from django.utils.translation import gettext as _

from accounts.common.errors import NotAllowed, Refused
from accounts.models import User
from games.models import Game, Seat
from games.selectors.groups import is_removed, may_open_tables


class Admin:
    """An admin acting on a game. The admin site has already checked their permission."""


ADMIN = Admin()
Actor = User | Admin


def require_host(game: Game, actor: Actor) -> None:
    if isinstance(actor, User) and game.host_id != actor.pk:
        raise NotAllowed(_("Only the host can do that."))


def require_friend(user: User | None) -> None:
    if not may_open_tables(user):
        raise NotAllowed(
            _("This site is for its host’s friends. Ask one of them for an invite link.")
        )


def seat_of(user: User, seats: list[Seat]) -> Seat:
    """The person's seat among these."""
    for seat in seats:
        if seat.user_id == user.pk:
            return seat
    raise NotAllowed(_("You have no seat at this table."))


def require_seat(game: Game, user: User) -> Seat:
    """The person's seat, for a caller that needs none of the others."""
    return seat_of(user, list(game.seats.filter(user=user)))


def require_lobby(game: Game) -> None:
    if not game.in_lobby:
        raise Refused(_("The game has started.") if game.is_running else _("The game is over."))


def require_running(game: Game) -> None:
    if not game.is_running:
        raise Refused(_("The game has not started.") if game.in_lobby else _("The game is over."))


def require_open(game: Game) -> None:
    if not game.is_open:
        raise Refused(_("The game is over."))


def require_finished(game: Game) -> None:
    if not game.is_finished:
        raise Refused(_("The game is not over yet."))


def refuse_removed(group: int | None, user: int | None) -> None:
    if is_removed(group, user):
        raise NotAllowed(_("The host has removed you from this group."))
