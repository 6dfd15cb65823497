"""Finding whom a notice is for, and giving it its table's name and link."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _

from accounts.delivery.kinds import Composer
from accounts.delivery.notice import Notice
from accounts.links import absolute, notice_link
from accounts.models import Delivery
from games.models import Game, Seat
from games.selectors.my_games import awaiting

from .payloads import FormerSeatPayload, PostPayload, SeatPayload

SomePostPayload = TypeVar("SomePostPayload", bound=PostPayload)


def to_seat(write: Callable[[Seat], Notice | None]) -> Composer[SeatPayload]:
    """Wrap a writer of news, so that it is given its reader's seat and need not address it."""

    def write_and_address(delivery: Delivery, payload: SeatPayload) -> Notice | None:
        seat = readers_seat(delivery, payload)
        notice = write(seat) if seat else None
        return addressed(notice, seat) if seat and notice else None

    return Composer(SeatPayload, write_and_address)


def to_former(write: Callable[[Game], Notice]) -> Composer[FormerSeatPayload]:
    """Wrap a writer of news for somebody who has lost their seat, unless they have one again."""

    def write_and_address(delivery: Delivery, payload: FormerSeatPayload) -> Notice | None:
        assert delivery.destination
        user = delivery.destination.user
        game = Game.objects.filter(pk=payload.game).exclude(seats__user=user).first()
        if not (user and game):
            return None
        notice = write(game)
        return replace(
            notice,
            subject=f"{notice.subject} · {game.title}",
            url=notice_link(user),
            button=_("Open my games"),
            thread=f"game-{game.code}",
            badge=awaiting(user).count(),
        )

    return Composer(FormerSeatPayload, write_and_address)


def to_webhook(
    stored: type[SomePostPayload], write: Callable[[Game, Delivery, SomePostPayload], list[str]]
) -> Composer[SomePostPayload]:
    """Wrap a writer of a chat post's lines. The post's link is the table's, and signs nobody in."""

    def write_and_address(delivery: Delivery, payload: SomePostPayload) -> Notice | None:
        game = Game.objects.filter(pk=payload.game).first()
        lines = write(game, delivery, payload) if game else []
        if not (game and lines):
            return None
        return Notice(game.title, tuple(lines), absolute(game.get_absolute_url()))

    return Composer(stored, write_and_address)


def readers_seat(delivery: Delivery, payload: SeatPayload) -> Seat | None:
    """The seat that a notice is for, unless its occupant has changed or has muted the game."""
    assert delivery.destination
    seats = Seat.objects.filter(pk=payload.seat, user=delivery.destination.user_id, muted=False)
    return seats.select_related("game", "user", "prompt", "hand").first()


def addressed(notice: Notice, seat: Seat) -> Notice:
    """Return the notice with its table's name, a link to the seat, and the game's thread."""
    assert seat.user
    return replace(
        notice,
        subject=f"{notice.subject} · {seat.game.title}",
        url=notice_link(seat.user, seat.game.get_absolute_url()),
        button=notice.button or _("Go to the table"),
        thread=f"game-{seat.game.code}",
        badge=awaiting(seat.user).count(),
    )
