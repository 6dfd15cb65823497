from accounts.delivery.notice import Notice
from games.models import Seat

from .payloads import SeatPayload


def new_terms(seat: Seat, payload: SeatPayload) -> Notice | None:
    return None


def roll_call(seat: Seat, payload: SeatPayload) -> Notice | None:
    return None
