"""Notices about a lobby's terms, and about the roll call that can follow its deal."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.delivery import outbox
from accounts.delivery.kinds import NoticeKind
from accounts.delivery.notice import Notice
from accounts.models import Delivery, Topic
from games import words
from games.models import Game, Seat
from games.presenters.game import PublicGame

from . import queue
from .payloads import SeatPayload

# A host who is trying things out has this long before anybody is sent word of it.
TIME_TO_SETTLE = timedelta(minutes=2)
BETWEEN_NOTICES = timedelta(minutes=30)


def tell_of_new_terms(game: Game, seats: Iterable[Seat]) -> None:
    """Queue a notice of the lobby's new terms, unless a pending one will cover this change too."""
    readers = queue.reachable(game, seats)
    about = f"game:{game.pk}:"
    earlier = Delivery.objects.filter(
        kind=NoticeKind.NEW_TERMS,
        destination__in=[destination for _seat, destination in readers],
        about__startswith=about,
    )
    latest = {delivery.destination_id: delivery for delivery in earlier.order_by("pk")}
    deliveries = []
    for seat, destination in readers:
        last = latest.get(destination.pk)
        payload = SeatPayload(seat=seat.pk)
        if last and last.state == Delivery.State.PENDING and last.facts == payload.as_facts():
            continue
        delivery = outbox.new_delivery(
            destination,
            NoticeKind.NEW_TERMS,
            payload,
            about=f"{about}{game.version + 1}",
            topic=Topic.NEWS,
        )
        ready_at = timezone.now() + TIME_TO_SETTLE
        if last and last.sent_at:
            ready_at = max(ready_at, last.sent_at + BETWEEN_NOTICES)
        delivery.ready_at = delivery.due_at = ready_at
        deliveries.append(delivery)
    outbox.post(deliveries)


def new_terms(seat: Seat) -> Notice | None:
    game = seat.game
    if not game.is_open or (game.is_running and (seat.hand.turn or game.missed_start_at)):
        return None
    if game.missed_start_at:
        line = _("It was to start %(time)s, but too few had sat down. The table is still open.")
        when = words.local_time(game.missed_start_at)
        return Notice(_("The game has not started"), (line % {"time": when},))
    lines = [_("The table is now: %(terms)s.") % {"terms": PublicGame(game).terms}]
    if game.in_lobby and game.starts_at:
        line = _("The game starts %(time)s with those who are seated, or sooner if it fills up.")
        lines.append(line % {"time": words.local_time(game.starts_at)})
    elif game.in_lobby:
        lines.append(_("The game starts when the seats are taken, or when the host starts it."))
    return Notice(_("The host has changed the table"), tuple(lines))


def roll_call(seat: Seat) -> Notice | None:
    """Ask whether the reader is there, or once it is too late, say what has become of the seat."""
    game = seat.game
    if not game.is_running:
        return None
    if seat.is_called:
        lines = [_("The cards are dealt for a live game. Open the table and say that you’re here.")]
        if game.roll_call_until and not game.is_paused:
            line = _("If the others are there, they start without you %(time)s.")
            lines.append(line % {"time": words.local_time(game.roll_call_until)})
        return Notice(_("Are you there?"), tuple(lines))
    if seat.presence == Seat.Presence.MISSED and not seat.misses:
        line = _("A stand-in plays for you until you come. One tap takes the seat back.")
        return Notice(_("The game has started without you"), (line,))
    return None
