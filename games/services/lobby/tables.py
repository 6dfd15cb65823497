"""Opening a table, filling it, and dealing."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Refused, TooOften
from accounts.common.limits import DAY, HOUR, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import Game, Link, Member, Seat, Terms
from games.notices import queue
from games.rules.table import MAX_SEATS
from games.selectors.my_games import open_seats
from games.services.changes import changing
from games.services.checks import require_friend, require_host, require_lobby
from games.services.groups import membership
from games.services.table import ending, host_role

from . import seating

NEW_TABLES = Limit("new tables", 30, HOUR)  # a person
INVITATIONS = Limit("rematch invitations", 3, DAY)  # a finished game
MOST_PRACTICE_GAMES = 5  # that one person has running


@transaction.atomic
def open_table(
    host: User,
    title: str,
    terms: Terms,
    *,
    bots: int = 0,
    grows: bool = False,
    kind: str = Game.Kind.FRIENDS,
    contribution: str = "",
) -> Game:
    """Make a game, and seat its host and `bots` bots. `contribution` is the host's randomness.

    A table for friends is the first of a new group.
    """
    host = hold_person(host)
    if kind == Game.Kind.PRACTICE:
        _refuse_more_practice(host)
    NEW_TABLES.spend(host.pk)
    group = membership.make_group(host, title) if kind == Game.Kind.FRIENDS else None
    game = Game.objects.create(
        title=title,
        group=group,
        number=1 if group else 0,
        host=host,
        kind=kind,
        grows=grows,
        is_disposable=kind == Game.Kind.PRACTICE,
        **terms.columns,
    )
    with changing(game, resets_idle=True) as game:
        game.links.create(purpose=Link.Purpose.INVITATION)
        seating.add_person(game, host, contribution)
        seating.add_bots(game, bots)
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
    if group := membership.hold_group_to_join(game, user):
        if joins_group:
            membership.enrol(group, user)
        group.members.filter(user=user, wish=Member.Wish.IN).update(wish=Member.Wish.ASK)
    if seat := game.seats.filter(user=user).first():
        return seat
    with changing(game, resets_idle=True) as game:
        if game.status == Game.Status.CANCELLED:
            raise Refused(_("This table has been closed."))
        if not game.in_lobby:
            raise Refused(_("Sorry, the last seat has just been taken."))
        seating.make_room_for(game, user)
        seat = seating.add_person(game, user, contribution)
        if not game.grows or game.seats.count() == MAX_SEATS:
            seating.deal_if_full(game)
    return seat


@transaction.atomic
def remove(game: Game, by: User, seat_pk: int) -> None:
    """Take somebody else's seat in the lobby away.

    They stay in the group, unless this is its first table. That is all there is to the group yet,
    and a new link must keep a stranger away from it.
    """
    group = membership.hold_group_to_join(game, by)
    with changing(game, resets_idle=True) as game:
        require_lobby(game)
        require_host(game, by)
        if seat := game.seats.filter(pk=seat_pk).exclude(user=by).first():
            queue.tell_former(game, seat, NoticeKind.REMOVED)
            seat.delete()
            if group and group.host == by and seat.user and group.games.count() == 1:
                group.members.filter(user=seat.user).update(status=Member.Status.OUTSIDE)


def free_seat(game: Game, seat: Seat) -> None:
    """Take a person out of a locked lobby, which closes if they were the last."""
    seat.delete()
    seats = list(game.seats.all())
    if any(seat.user_id for seat in seats):
        host_role.pass_on_if_gone(game, seats)
    else:
        ending.mark_cancelled(game)


@transaction.atomic
def practise_again(game: Game, user: User, contribution: str) -> Game:
    """Return the rematch of a finished practice game, starting one if none is open."""
    require_friend(hold_person(user))
    with changing(game) as game:
        if not (game.rematch and game.rematch.is_open):
            game.rematch = open_table(
                user,
                game.title,
                game.terms,
                bots=game.size - 1,
                kind=game.kind,
                contribution=contribution,
            )
        return game.rematch
