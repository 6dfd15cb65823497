from typing import Any, NamedTuple

from django.urls import reverse

from accounts.delivery.destinations import Reach
from accounts.links import absolute
from accounts.models import User
from games.models import Game, Seat

from .access import Visit


class Occupant(NamedTuple):
    pk: int
    number: int
    name: str
    is_bot: bool
    is_me: bool
    is_host: bool
    on_autopilot: bool
    unreachable: bool
    handover_link: str


def lobby_context(visit: Visit) -> dict[str, Any]:
    return {
        "occupants": occupants(visit),
        "invited": visit.seat and _invited(visit),
        "free_seats": range(visit.game.size - len(visit.seats)),
        "invite_link": visit.seat and invite_link(visit.game),
    }


def _invited(visit: Visit) -> list[str]:
    """At a rematch: who from last time has not sat down yet."""
    earlier = Seat.objects.filter(game__rematch=visit.game, user__isnull=False)
    return list(map(str, earlier.exclude(user__in=[s.user_id for s in visit.seats if s.user_id])))


def invite_link(game: Game) -> str:
    return absolute(reverse("join", args=[game.invite_key]))


def occupants(visit: Visit) -> list[Occupant]:
    """Only the host is shown who can't be reached, and the links that hand a seat over."""
    unreachable = set()
    if visit.is_host:
        people = User.objects.filter(seats__game=visit.game).prefetch_related("destinations")
        unreachable = {u.pk for u in people if not Reach(u, list(u.destinations.all())).works}
    return [
        Occupant(
            pk=seat.pk,
            number=seat.number,
            name=str(seat),
            is_bot=bool(seat.bot),
            is_me=seat == visit.seat,
            is_host=bool(seat.user_id) and seat.user_id == visit.game.host_id,
            on_autopilot=bool(seat.autopilot),
            unreachable=seat.user_id in unreachable or (visit.is_host and seat.muted),
            handover_link=absolute(reverse("take_seat", args=[seat.handover_key]))
            if visit.is_host and seat.handover_key
            else "",
        )
        for seat in visit.seats
    ]
