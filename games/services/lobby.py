"""Opening a table, filling it, and dealing."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import DAY, HOUR, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import Destination, User
from games.models import Game, Pace, Seat, new_token
from games.notices import queue
from games.rules.table import Table

from . import ending, presence, seating
from .changes import changing
from .checks import require_finished, require_host, require_lobby, require_seat, seat_of

NEW_TABLES = Limit("new tables", 30, HOUR)  # a person
INVITATIONS = Limit("rematch invitations", 3, DAY)  # a finished game


@transaction.atomic
def open_table(
    host: User,
    title: str,
    table: Table,
    *,
    pace: int = Pace.DAY,
    bots: int = 0,
    bot: str = Seat.Bot.STRONG,
    kind: str = Game.Kind.FRIENDS,
    contribution: str = "",
    roll_wait: str = "",
) -> Game:
    """Make a game, and seat its host and `bots` bots. `contribution` is the host's randomness."""
    host = hold_person(host)
    NEW_TABLES.spend(host.pk)
    game = Game.objects.create(
        title=title,
        host=host,
        rules=asdict(table),
        size=table.seats,
        pace=pace,
        roll_wait=roll_wait,
        kind=kind,
    )
    with changing(game, resets_idle=True) as game:
        seating.add_person(game, host, contribution)
        seating.add_bots(game, bots, bot)
        seating.deal_if_full(game)
    return game


@transaction.atomic
def sit_down(game: Game, user: User, contribution: str = "") -> Seat:
    """Give the person a seat in the lobby, or the one that they have already."""
    user = hold_person(user)
    with changing(game, resets_idle=True) as game:
        if seat := game.seats.filter(user=user).first():
            return seat
        if game.status == Game.Status.CANCELLED:
            raise Refused(_("This table has been closed."))
        if not game.in_lobby:
            raise Refused(_("Sorry, the last seat has just been taken."))
        seat = seating.add_person(game, user, contribution)
        seating.deal_if_full(game)
    return seat


def fill_with_bots(game: Game, by: User, bot: str) -> None:
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        seating.add_bots(game, game.size - game.seats.count(), bot)
        seating.deal_if_full(game)


def remove(game: Game, by: User, seat_pk: int) -> None:
    """Take somebody else's seat in the lobby away."""
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        if seat := game.seats.filter(pk=seat_pk).exclude(user=by).first():
            queue.tell_former(game, seat, NoticeKind.REMOVED)
            seat.delete()


def renew_invite(game: Game, by: User) -> None:
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        game.invite_key = new_token()


def free_seat(game: Game, user: User) -> None:
    """Take the person out of a locked lobby, which closes if they were the last."""
    require_seat(game, user).delete()
    seats = list(game.seats.all())
    if any(seat.user_id for seat in seats):
        presence.check_who_is_left(game, seats)
    else:
        ending.mark_cancelled(game)


@transaction.atomic
def rematch(game: Game, user: User, contribution: str = "") -> Game:
    """Seat the person at a finished game's rematch. The first to ask opens it for the others."""
    hold_person(user)
    with changing(game) as game:
        seats = list(game.seats.all())
        mine = seat_of(user, seats)
        require_finished(game)
        if game.rematch and game.rematch.status != Game.Status.CANCELLED:
            sit_down(game.rematch, user, contribution)
            return game.rematch
        bots = [seat.bot or Seat.Bot.STRONG for seat in seats if not seat.user_id]
        game.rematch = open_table(
            user,
            game.title,
            game.table,
            pace=game.pace,
            roll_wait=game.roll_wait,
            bots=len(bots),
            bot=bots[0] if bots else "",
            kind=game.kind,
            contribution=contribution,
        )
        _pass_on_screen_and_hook(game, game.rematch)
        if INVITATIONS.allows(game.pk):
            queue.tell(game, [seat for seat in seats if seat != mine], NoticeKind.REMATCH)
        return game.rematch


def _pass_on_screen_and_hook(finished: Game, rematch: Game) -> None:
    with changing(rematch) as rematch:
        rematch.screen_key = finished.screen_key
        if finished.chat_hook_id:
            copy = Destination.objects.get(pk=finished.chat_hook_id)
            copy.pk = None
            copy.label = f"game {rematch.code}"
            copy.save()
            rematch.chat_hook = copy
