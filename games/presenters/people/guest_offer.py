"""The offer to bring a guest's games along."""

from dataclasses import dataclass

from accounts.models import User
from games.presenters.game import PublicGame, public_game
from games.selectors.merging import seats_that_stay


@dataclass(frozen=True)
class GuestOffer:
    name: str
    code: str
    seats_lost: list[PublicGame]  # the tables where the guest's seat would be given up


def guest_offer(guest: User, user: User) -> GuestOffer:
    staying = seats_that_stay(guest, user).select_related("game").order_by("game")
    return GuestOffer(guest.name, guest.code, [public_game(seat.game) for seat in staying])
