"""What every write to a game does: lock it, check who asks, and let open pages know."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import NotAllowed, Refused
from accounts.models import User
from accounts.prepared import prepared
from games.models import Announcement, Game, Seat

IDLE_LOBBY = timedelta(days=7)
IDLE_GAME = timedelta(days=30)


class Admin:
    """Stands for an admin, whose permission the admin site has checked."""


ADMIN = Admin()
Actor = User | Admin


def lock(game: Game | int) -> Game:
    """The game as it is now. Every other write to it waits until this transaction ends."""
    assert transaction.get_connection().in_atomic_block, "a lock lasts only in a transaction"
    for locked in _locked(game if isinstance(game, int) else game.pk):
        return locked
    raise Game.DoesNotExist


@prepared
def _locked(pk: int) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=pk)


def lock_running(game: Game) -> Game:
    game = lock(game)
    if not game.is_running:
        raise Refused(_("The game has not started.") if game.in_lobby else _("The game is over."))
    return game


def require_host(game: Game, actor: Actor) -> None:
    if isinstance(actor, User) and game.host_id != actor.pk:
        raise NotAllowed(_("Only the host can do that."))


def seat_of(user: User, seats: list[Seat]) -> Seat:
    for seat in seats:
        if seat.user_id == user.pk:
            return seat
    raise NotAllowed(_("You have no seat at this table."))


def announce(
    game: Game,
    kind: Announcement.Kind,
    *,
    by: Actor | None = None,
    seat: Seat | None = None,
    former: int | None = None,
    former_name: str = "",
) -> None:
    game.announcements.create(
        after_moves=game.move_count,
        kind=kind,
        seat=seat.number if seat else None,
        former_id=former,
        former_name=former_name,
        by_admin=by is ADMIN,
    )


def stir(game: Game) -> None:
    """Somebody is here, so the table is not idle."""
    if game.is_open and not game.deserted:
        game.closing = False
        game.idle_at = timezone.now() + (IDLE_LOBBY if game.in_lobby else IDLE_GAME)


def publish(game: Game) -> None:
    """Save a change that everyone may see."""
    game.version = game.version + 1
    game.changed_at = timezone.now()
    game.save()
