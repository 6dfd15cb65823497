from dataclasses import replace

from accounts.delivery.notice import Notice
from accounts.links import personal_link
from accounts.models import Delivery
from games.models import Seat
from games.selectors.mine import awaiting


def addressee(delivery: Delivery) -> Seat | None:
    """The seat that a notice is for, unless its occupant has changed or has muted the game."""
    assert delivery.destination
    seats = Seat.objects.filter(user=delivery.destination.user_id, muted=False)
    return (
        seats.select_related("game", "user", "prompt", "hand")
        .filter(pk=delivery.facts["seat"])
        .first()
    )


def addressed(notice: Notice, seat: Seat) -> Notice:
    """Named for its table, threaded with the game's other notices, and linked to the seat."""
    assert seat.user
    return replace(
        notice,
        subject=f"{notice.subject} · {seat.game.title}",
        url=personal_link(seat.user, seat.game.get_absolute_url()),
        thread=f"game-{seat.game.code}",
        badge=awaiting(seat.user).count(),
    )
