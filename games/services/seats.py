"""Leaving a table, and a seat changing hands in a running game."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import AnnouncementKind, Game, Notebook, Plan, Prompt, Seat, new_token
from games.notices import queue
from games.selectors.talk import muted_by

from . import away, host_role, lobby, looks, naming, presence, seating
from .announcements import announce
from .changes import changing, changing_privately
from .checks import Actor, Admin, require_host, require_open, require_running, require_seat
from .groups import membership
from .move_batch import MoveBatch


def leave(game: Game, user: User) -> None:
    with changing(game, resets_idle=True) as game:
        require_open(game)
        give_up_seat(game, user)


def give_up_seat(game: Game, user: User) -> None:
    """Take the person out of a locked, open game. If it is running, a bot takes their seat."""
    if game.in_lobby:
        lobby.free_seat(game, user)
    else:
        _reseat(game, require_seat(game, user), None, user)


def vacate(game: Game, seat: Seat, by: Actor) -> None:
    """Take a person's seat in a locked, open game from them."""
    assert seat.user
    if game.in_lobby:
        lobby.free_seat(game, seat.user)
    else:
        _reseat(game, seat, None, by)


def hand_over(game: Game, old: User, new: User, by: Actor, *, or_to_a_bot: bool) -> None:
    """Pass any seat that `old` has in a locked, open game to `new`, with the host's role there.

    If `new` may not have it, that is refused, or with `or_to_a_bot` a bot gets it.
    """
    if not (seat := game.seats.filter(user=old).first()):
        return
    if game.host_id == old.pk:
        game.host = new
    if game.in_lobby:
        double = game.seats.filter(user=new).first()
        game.seats.filter(user__in=[old, new]).delete()
        seating.add_person(game, new, double.contribution if double else None)
        return
    try:
        _seat_person(game, seat, new, by)
    except Refused:
        if not or_to_a_bot:
            raise
        _reseat(game, seat, None, by)


def give_to_bot(game: Game, by: Actor, number: int) -> None:
    with changing(game, resets_idle=True) as game:
        require_running(game)
        require_host(game, by)
        seat = _seat_numbered(game, number)
        if not seat.bot:
            _reseat(game, seat, None, by)


def offer(game: Game, by: Actor, number: int) -> Seat:
    """Make a link that gives the seat to whoever uses it. Until then only the host knows of it."""
    with changing_privately(game) as game:
        require_running(game)
        require_host(game, by)
        seat = _seat_numbered(game, number)
        seat.handover_key = seat.handover_key or new_token()
        seat.save(update_fields=["handover_key"])
    return seat


def withdraw_offer(game: Game, by: Actor, number: int) -> None:
    with changing_privately(game) as game:
        require_running(game)
        require_host(game, by)
        game.seats.filter(number=number).exclude(handover_key="").update(handover_key="")


@transaction.atomic
def take_over(offered: Seat, user: User) -> None:
    """Seat the person who has followed a link from `offer`."""
    user = hold_person(user)
    membership.hold_door(offered.game, user)
    key = offered.handover_key
    with changing(offered.game_id, resets_idle=True) as game:
        require_running(game)
        if game.seats.filter(user=user, taken_with_key=key).exists():
            return  # the first half of a double click has done it
        if not (seat := game.seats.filter(handover_key=key).first()):
            raise Refused(_("Sorry, that seat has just been taken."))
        _seat_person(game, seat, user, user)
        game.seats.filter(user=user).update(taken_with_key=key)


@transaction.atomic
def give_to_person(game: Game, by: Admin, number: int, user: User) -> None:
    user = hold_person(user)
    membership.hold_door(game, user)
    with changing(game, resets_idle=True) as game:
        require_running(game)
        _seat_person(game, _seat_numbered(game, number), user, by)
        queue.tell(game, [_seat_numbered(game, number)], NoticeKind.SEATED)


def clear_abandoned(game: Game, seat: Seat, by: Admin) -> None:
    """Mend a seat with neither person nor bot in a locked, open game, and forget whose it was."""
    if game.in_lobby:
        seat.delete()
        host_role.pass_on_if_gone(game, list(game.seats.all()))
    else:
        seat.name = ""
        _reseat(game, seat, None, by)


def _seat_person(game: Game, seat: Seat, user: User, by: Actor) -> None:
    if game.seats.filter(user=user).exists():
        raise Refused(_("One person can have only one seat at a table."))
    if game.announcements.filter(former=user).exclude(seat=seat.number).exists():
        raise Refused(_("Whoever has seen one hand in a game can't take another."))
    _reseat(game, seat, user, by)


def _seat_numbered(game: Game, number: int) -> Seat:
    if not (seat := game.seats.filter(number=number).first()):
        raise Refused(_("There is no such seat."))
    return seat


def _reseat(game: Game, old: Seat, user: User | None, by: Actor) -> None:
    """Put a person or a bot in a seat, with no plan, note, clock or setting of the one before."""
    for private in (Plan, Notebook, Prompt):
        private.objects.filter(seat=old).delete()
    name = user.name if user else naming.bot_name(old.number)
    others = list(game.seats.exclude(pk=old.pk))
    colour, emblem = looks.claim(game, old.number, user, others)
    seat = Seat(
        pk=old.pk,
        game=game,
        number=old.number,
        contribution=old.contribution,
        user=user,
        name=naming.free_name(name, others),
        colour=colour,
        emblem=emblem,
        bot="" if user else Seat.Bot.STRONG,
        away_until=away.absence_at(game, user) if user else None,
        muted_people=muted_by(user) if user else [],
        since_move=game.move_count,
        seen_moves=game.move_count,
    )
    seat.save()
    kind = AnnouncementKind.PERSON_SEATED if user else AnnouncementKind.BOT_SEATED
    announce(game, kind, by=by, seat=seat, former=old.user_id, former_name=old.name)
    if old.user != by:
        queue.tell_former(game, old, NoticeKind.UNSEATED)
    if seat.away_until:
        presence.mark(game, seat, Seat.Presence.AWAY)
    MoveBatch(game).save()
