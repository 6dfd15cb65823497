"""Notices about the chat: that somebody has been named, and the messages they have not read."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.common.text import mentions
from accounts.delivery import outbox
from accounts.delivery.kinds import NoticeKind
from accounts.delivery.notice import Notice
from accounts.models import Channel, Delivery, Destination, Topic
from games.models import Game, Message, Seat
from games.selectors.chat import readable_messages

from . import queue
from .addressing import addressed, readers_seat
from .payloads import SeatPayload

AT_MOST_EVERY = timedelta(hours=1)
MESSAGES_QUOTED = 5
_LONGEST_QUOTE = 200
_MESSAGES_SEARCHED = 200


def tell_named(game: Game, message: Message) -> None:
    """Notify the people whom a message names. Each gets at most one such notice an hour."""
    others = game.seats.filter(user__isnull=False).exclude(user=message.author_id)
    named = [
        seat
        for seat in others
        if mentions(message.text, seat.name) and message.author_id not in seat.muted_people
    ]
    deliveries = []
    for seat, destination in queue.reachable(game, named):
        earlier = _notices_of_mentions(seat, destination)
        if earlier.filter(state=Delivery.State.PENDING).exists():
            continue
        delivery = outbox.new_delivery(
            destination,
            NoticeKind.NAMED,
            SeatPayload(seat=seat.pk),
            about=f"talk:{seat.pk}:{message.pk}",
            topic=Topic.NAMED,
        )
        if sent_at := _last_sent(earlier):
            delivery.due_at = delivery.ready_at = max(delivery.ready_at, sent_at + AT_MOST_EVERY)
        deliveries.append(delivery)
    outbox.post(deliveries)


def write_named(delivery: Delivery, payload: SeatPayload) -> Notice | None:
    """Quote the messages that name the reader, unless they have read the chat meanwhile."""
    if not (seat := readers_seat(delivery, payload)):
        return None
    sent_at = _last_sent(_notices_of_mentions(seat, delivery.destination))
    if sent_at and timezone.now() < sent_at + AT_MOST_EVERY:
        return None
    unread = _unread(seat, since=sent_at)[:_MESSAGES_SEARCHED]
    if not (naming := [message for message in unread if mentions(message.text, seat.name)]):
        return None
    notice = addressed(Notice(_("You are named in the chat"), _quoted(seat.game, naming)), seat)
    # In the game's own thread, a push would replace one that asks for a move.
    return replace(notice, thread=f"talk-{seat.game.code}")


def for_turn_mail(delivery: Delivery, seat: Seat) -> tuple[str, ...]:
    """The unread messages that no earlier turn mail has brought."""
    wants_it = seat.user and seat.user.wants(Channel.EMAIL, Topic.UNREAD)
    if delivery.kind != NoticeKind.TURN or not wants_it:
        return ()
    mails = Delivery.objects.filter(destination=delivery.destination, kind=NoticeKind.TURN)
    sent_at = _last_sent(mails.filter(about__startswith=f"prompt:{seat.pk}-"))
    return _quoted(seat.game, list(_unread(seat, since=sent_at)[:MESSAGES_QUOTED]))


def _notices_of_mentions(seat: Seat, destination: Destination | None) -> QuerySet[Delivery]:
    notices = Delivery.objects.filter(destination=destination, kind=NoticeKind.NAMED)
    return notices.filter(about__startswith=f"talk:{seat.pk}:")


def _last_sent(deliveries: QuerySet[Delivery]) -> datetime | None:
    return deliveries.aggregate(last=Max("sent_at"))["last"]


def _unread(seat: Seat, since: datetime | None) -> QuerySet[Message]:
    """The messages that the seat has not read, newest first."""
    unread = readable_messages(seat.game, seat.muted_people).filter(pk__gt=seat.seen_message)
    return unread.filter(said_at__gte=since) if since else unread


def _quoted(game: Game, newest_first: list[Message]) -> tuple[str, ...]:
    writers = {seat.user_id: seat.name for seat in game.seats.exclude(user=None)}
    lines = []
    for message in reversed(newest_first[:MESSAGES_QUOTED]):
        writer = writers.get(message.author_id) or message.author or "?"
        lines.append(f"{writer}: {Truncator(message.text).chars(_LONGEST_QUOTE)}")
    return tuple(lines)
