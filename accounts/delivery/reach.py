"""Whether notices get to a person."""

from typing import NamedTuple

from accounts.models import Destination, Topic, User

from . import outbox


class Reach(NamedTuple):
    """Whether a person hears of their turns, and what stands in the way."""

    user: User
    destinations: list[Destination]

    @property
    def works(self) -> bool:
        working = (place for place in self.destinations if place.works)
        return any(self.user.wants(place.channel, Topic.TURN) for place in working)

    @property
    def broken(self) -> list[Destination]:
        return [place for place in self.destinations if place.problem]

    @property
    def unconfirmed(self) -> Destination | None:
        return next((place for place in self.destinations if not place.confirmed), None)


def reach_of(user: User) -> Reach:
    return Reach(user, outbox.all_destinations(user.pk))
