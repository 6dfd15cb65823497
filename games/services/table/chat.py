"""The table's chat."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, BadInput, Refused
from accounts.common.limits import DAY, MINUTE, Limit
from accounts.models import User
from games.models import AnnouncementKind, Game, Message, Report
from games.notices.chat import tell_named
from games.services.announcements import announce
from games.services.changes import changing, changing_privately
from games.services.checks import ADMIN, refuse_removed, require_seat

MESSAGES = Limit("messages", 20, MINUTE)  # a person
REPORTS = Limit("reports", 20, DAY)  # a person


def say(game: Game, user: User, text: str) -> None:
    with changing(game, resets_idle=True) as game:
        seat = require_seat(game, user)
        if game.kind == Game.Kind.PRACTICE:
            raise Refused(_("A practice game has no chat."))
        if not game.is_open:  # or they would have no seat
            refuse_removed(game.group_id, user.pk)
        MESSAGES.spend(user.pk)
        message = game.messages.create(seat=seat.number, author=user, text=text)
        seat.seen_message = message.pk
        seat.save(update_fields=["seen_message"])
        tell_named(game, message)


def mark_read(game: Game, user: User) -> None:
    with changing_privately(game) as game:
        seat = require_seat(game, user)
        if last := game.messages.order_by("pk").last():
            seat.seen_message = last.pk
            seat.save(update_fields=["seen_message"])


def set_muted(game: Game, user: User, number: int, *, muted: bool) -> None:
    """Hide or show the messages of the person in seat `number`, for this reader alone.

    The choice also applies at the reader's other open tables, and at those they join later.
    """
    with changing_privately(game) as game:
        require_seat(game, user)
        other = game.seats.filter(number=number, user__isnull=False).exclude(user=user).first()
        if not other:
            raise BadInput(_("There is no such seat."))
    elsewhere = Q(game__ended_at=None) if muted else ~Q(muted_people=[])
    for game_pk in user.seats.filter(Q(game=game) | elsewhere).values_list("game", flat=True):
        with changing_privately(game_pk) as held:
            for seat in held.seats.filter(user=user):
                rest = [pk for pk in seat.muted_people if pk != other.user_id]
                seat.muted_people = [*rest, other.user_id] if muted else rest
                seat.save(update_fields=["muted_people"])


def report(game: Game, user: User, message_pk: int) -> None:
    """Bring a message to the admins' notice."""
    with changing_privately(game) as game:
        require_seat(game, user)
        if not (message := game.messages.filter(pk=message_pk).first()):
            raise BadInput(_("There is no such message."))
        REPORTS.spend(user.pk)
        Report.objects.get_or_create(message=message, reporter=user)


def hide(message: Message) -> None:
    """Hide a message from everyone, at an admin's request."""
    with changing(message.game_id) as game:
        reports = message.reports.filter(handled=False).update(handled=True)
        if game.messages.filter(pk=message.pk, hidden=False).update(hidden=True):
            announce(game, AnnouncementKind.MESSAGE_HIDDEN, by=ADMIN)
        elif not reports:
            raise AlreadySo


def dismiss_reports(message: Message) -> None:
    with changing_privately(message.game_id):
        if not message.reports.filter(handled=False).update(handled=True):
            raise AlreadySo
