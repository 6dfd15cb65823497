"""The page with a table's options: the host's, and each player's own."""

from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from accounts.links import absolute
from games.models import Link
from games.presenters.lobby.page import Occupant, occupants
from games.presenters.visit import Visit
from games.selectors import hand_overs, links
from games.selectors.host import host_is_silent
from games.selectors.state import clock_key, prompt_of


@dataclass(frozen=True)
class AwaitedSeat:
    name: str
    clock_key: str
    deadline: datetime | None


@dataclass(frozen=True)
class SeatOptions:
    occupant: Occupant
    link: str  # that hands the seat over, which only the host sees
    link_is_for_its_holder: bool
    can_be_given_back: bool  # to its holder in a new browser, on the reader's word


@dataclass(frozen=True)
class OptionsPage:
    seats: list[SeatOptions]
    awaited: list[AwaitedSeat]
    can_claim_host: bool
    is_muted: bool
    spectator_link: str
    screen_link: str


@dataclass(frozen=True)
class ConfirmationPage:
    """The question before an option that can't be undone, with the form to send again."""

    question: str
    option: str
    seat: str


def options_page(visit: Visit) -> OptionsPage:
    game = visit.game
    return OptionsPage(
        seats=_seat_options(visit),
        awaited=[
            AwaitedSeat(str(seat), clock_key(prompt), prompt.deadline)
            for seat in visit.seats
            if (prompt := prompt_of(seat)) and prompt.is_for_person
        ],
        can_claim_host=not visit.is_host and host_is_silent(game),
        is_muted=visit.own_seat.muted,
        spectator_link=visit.address_of(Link.Purpose.SPECTATOR),
        screen_link=visit.screen_link,
    )


def _seat_options(visit: Visit) -> list[SeatOptions]:
    game = visit.game
    offered = {link.seat: link for link in links.of(game, Link.Purpose.SEAT) if visit.is_host}
    vouched_for = hand_overs.vouched_for_by(visit.member) if visit.member and visit.is_host else ()
    options = []
    for occupant, seat in zip(occupants(visit), visit.seats, strict=True):
        link = offered.get(seat.number)
        address = absolute(reverse("take_seat", args=[link.key])) if link else ""
        is_for_holder = bool(link and link.member_id)
        options.append(SeatOptions(occupant, address, is_for_holder, seat.user_id in vouched_for))
    return options
