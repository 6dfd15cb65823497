"""The table's chat."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput
from accounts.common.limits import DAY, MINUTE, Limit
from accounts.common.text import check_length, one_line
from accounts.models import User
from games.models import Announcement, Game, Message, Report, Seat

from .base import ADMIN, announce, lock, publish, seat_of, stir

MESSAGES = Limit("messages", 20, MINUTE)  # a person
REPORTS = Limit("reports", 20, DAY)  # a person


@transaction.atomic
def say(game: Game, user: User, text: str) -> None:
    game = lock(game)
    seat = _seat(game, user)
    if not (text := one_line(text)):
        raise BadInput(_("Write something first."))
    check_length(text, Message.LENGTH)
    MESSAGES.spend(user.pk)
    message = game.messages.create(seat=seat.number, author=user, text=text)
    Seat.objects.filter(pk=seat.pk).update(seen_message=message.pk)
    stir(game)
    publish(game)


def mark_read(game: Game, user: User) -> None:
    seat = _seat(game, user)
    if last := game.messages.order_by("pk").last():
        Seat.objects.filter(pk=seat.pk).update(seen_message=last.pk)


def set_muted(game: Game, user: User, number: int, *, muted: bool) -> None:
    seat = _seat(game, user)
    other = game.seats.filter(number=number, user__isnull=False).exclude(pk=seat.pk).first()
    if not other:
        raise BadInput(_("There is no such seat."))
    rest = [pk for pk in seat.muted_people if pk != other.user_id]
    seat.muted_people = [*rest, other.user_id] if muted else rest
    seat.save(update_fields=["muted_people"])


def report(game: Game, user: User, message_pk: int) -> None:
    _seat(game, user)
    if not (message := game.messages.filter(pk=message_pk).first()):
        raise BadInput(_("There is no such message."))
    REPORTS.spend(user.pk)
    Report.objects.get_or_create(message=message, reporter=user)


@transaction.atomic
def hide(message: Message) -> None:
    game = lock(message.game_id)
    message.reports.update(handled=True)
    if game.messages.filter(pk=message.pk, hidden=False).update(hidden=True):
        announce(game, Announcement.Kind.MESSAGE_HIDDEN, by=ADMIN)
        publish(game)


def _seat(game: Game, user: User) -> Seat:
    return seat_of(user, list(game.seats.filter(user=user)))
