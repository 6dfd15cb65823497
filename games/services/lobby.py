"""Opening a table, filling it, and dealing."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Refused, TooOften
from accounts.common.limits import DAY, HOUR, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import Game, Member, Pace, Seat, new_token
from games.notices import queue
from games.rules.table import Table
from games.selectors.mine import open_seats

from . import ending, host_role, seating
from .changes import changing
from .checks import require_host, require_lobby, require_seat
from .groups import membership

NEW_TABLES = Limit("new tables", 30, HOUR)  # a person
INVITATIONS = Limit("rematch invitations", 3, DAY)  # a finished game
MOST_PRACTICE_GAMES = 5  # that one person has running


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
    """Make a game, and seat its host and `bots` bots. `contribution` is the host's randomness.

    A table for friends is the first of a new group, whose link is its invitation.
    """
    host = hold_person(host)
    if kind == Game.Kind.PRACTICE:
        _refuse_more_practice(host)
    NEW_TABLES.spend(host.pk)
    group = membership.found(host, title) if kind == Game.Kind.FRIENDS else None
    game = Game.objects.create(
        title=title,
        group=group,
        number=1 if group else 0,
        invite_key=group.link_key if group else new_token(),
        host=host,
        rules=asdict(table),
        size=table.seats,
        pace=pace,
        roll_wait=roll_wait,
        kind=kind,
        is_disposable=kind == Game.Kind.PRACTICE,
    )
    with changing(game, resets_idle=True) as game:
        seating.add_person(game, host, contribution)
        seating.add_bots(game, bots, bot)
        seating.deal_if_full(game)
    return game


def _refuse_more_practice(user: User) -> None:
    if open_seats(user).filter(game__kind=Game.Kind.PRACTICE).count() >= MOST_PRACTICE_GAMES:
        problem = _(
            "You have %(n)d practice games going. Finish one, or cancel it in its Table options."
        )
        raise TooOften(problem % {"n": MOST_PRACTICE_GAMES})


@transaction.atomic
def sit_down(game: Game, user: User, contribution: str = "", *, joins_group: bool = True) -> Seat:
    """Give the person a seat in the lobby, or the one that they have already."""
    user = hold_person(user)
    if group := membership.hold_door(game, user):
        if joins_group:
            membership.enrol(group, user)
        group.members.filter(user=user, wish=Member.Wish.IN).update(wish=Member.Wish.ASK)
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
        seating.deal_if_full(game, by)


@transaction.atomic
def remove(game: Game, by: User, seat_pk: int) -> None:
    """Take somebody else's seat in the lobby away.

    If the group's host unseats one who has never played there, they are out of the group too, so
    that a new link keeps a stranger away.
    """
    group = membership.hold_door(game, by)
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        if seat := game.seats.filter(pk=seat_pk).exclude(user=by).first():
            queue.tell_former(game, seat, NoticeKind.REMOVED)
            seat.delete()
            if group and group.host == by and seat.user:
                membership.drop_newcomer(group, seat.user)


@transaction.atomic
def renew_invite(game: Game, by: User) -> None:
    """Make a new invitation to a lobby. If the old one was its group's link, so is the new."""
    group = membership.hold_door(game, by)
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        is_groups_link = group and group.link_key == game.invite_key
        game.invite_key = new_token()
        if group and (is_groups_link or group.host == by):
            group.link_key = game.invite_key if is_groups_link else new_token()
            group.save(update_fields=["link_key"])


def free_seat(game: Game, user: User) -> None:
    """Take the person out of a locked lobby, which closes if they were the last."""
    require_seat(game, user).delete()
    seats = list(game.seats.all())
    if any(seat.user_id for seat in seats):
        host_role.pass_on_if_gone(game, seats)
    else:
        ending.mark_cancelled(game)


@transaction.atomic
def practise_again(game: Game, user: User, contribution: str) -> Game:
    """Start a finished practice game anew, unless that has been done and is still going on."""
    hold_person(user)
    with changing(game) as game:
        if not (game.rematch and game.rematch.is_open):
            game.rematch = open_table(
                user,
                game.title,
                game.table,
                pace=game.pace,
                bots=game.size - 1,
                bot=bot_level_of(game),
                kind=game.kind,
                contribution=contribution,
            )
        return game.rematch


def bot_level_of(game: Game) -> str:
    """The bots for a game after this one."""
    return game.seats.exclude(bot="").values_list("bot", flat=True).first() or Seat.Bot.STRONG
