"""A seat changing hands in a running game."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.models import User
from games.models import Announcement, Game, Notebook, Plan, Prompt, Seat, new_token
from games.notices import queue

from . import lobby, presence
from .base import Actor, Admin, announce, lock, lock_running, require_host, seat_of, stir
from .turns import Turns


@transaction.atomic
def leave(game: Game, user: User) -> None:
    game = lock(game)
    if game.in_lobby:
        lobby.stand_up(game, user)
    elif game.is_running:
        _reseat(game, seat_of(user, list(game.seats.all())), None, user)
    else:
        raise Refused(_("The game is over."))


@transaction.atomic
def give_to_bot(game: Game, by: Actor, number: int) -> None:
    game = lock_running(game)
    require_host(game, by)
    if not (seat := _seat(game, number)).bot:
        _reseat(game, seat, None, by)


@transaction.atomic
def offer(game: Game, by: Actor, number: int) -> Seat:
    """Make a link that gives the seat to whoever uses it. Until then nothing changes."""
    game = lock_running(game)
    require_host(game, by)
    seat = _seat(game, number)
    seat.handover_key = seat.handover_key or new_token()
    seat.save(update_fields=["handover_key"])
    return seat


@transaction.atomic
def withdraw_offer(game: Game, by: Actor, number: int) -> None:
    require_host(lock_running(game), by)
    game.seats.filter(number=number).update(handover_key="")


@transaction.atomic
def take_over(offered: Seat, user: User) -> None:
    game = lock_running(offered.game)
    if not (seat := game.seats.filter(handover_key=offered.handover_key).first()):
        raise Refused(_("Sorry, that seat has just been taken."))
    _seat_person(game, seat, user, user)


@transaction.atomic
def give_to_person(game: Game, by: Admin, number: int, user: User) -> None:
    game = lock_running(game)
    _seat_person(game, _seat(game, number), user, by)
    queue.tell(game, [_seat(game, number)], "seated")


def _seat_person(game: Game, seat: Seat, user: User, by: Actor) -> None:
    if game.seats.filter(user=user).exists():
        raise Refused(_("One person can have only one seat at a table."))
    if game.announcements.filter(former=user).exclude(seat=seat.number).exists():
        raise Refused(_("Whoever has seen one hand in a game can't take another."))
    _reseat(game, seat, user, by)


def _seat(game: Game, number: int) -> Seat:
    if not (seat := game.seats.filter(number=number).first()):
        raise Refused(_("There is no such seat."))
    return seat


def _reseat(game: Game, old: Seat, user: User | None, by: Actor) -> None:
    """Nothing of the former occupant stays: no plan, note, clock or setting."""
    for private in (Plan, Notebook, Prompt):
        private.objects.filter(seat=old).delete()
    name = user.name if user else lobby.bot_name(old.number)
    seat = Seat(
        pk=old.pk,
        game=game,
        number=old.number,
        contribution=old.contribution,
        user=user,
        name=lobby.free_name(name, game.seats.exclude(pk=old.pk)),
        bot="" if user else Seat.Bot.STRONG,
        since_move=game.move_count,
        seen_moves=game.move_count,
    )
    seat.save()
    kind = Announcement.Kind.PERSON_SEATED if user else Announcement.Kind.BOT_SEATED
    announce(game, kind, by=by, seat=seat, former=old.user_id, former_name=old.name)
    turns = Turns(game)
    presence.take_roll_call(game, turns.seats)
    stir(game)
    turns.save(changed=True)
