"""Whether notices get to a person."""

from enum import Enum, auto
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Destination, Topic, User


class Hearing(Enum):
    """What would become of a notice that was sent to somebody now."""

    NOW = auto()
    AFTER_QUIET_HOURS = auto()
    REFUSED = auto()  # it would be tried, but the last one was refused
    NEVER = auto()

    @property
    def gets_through(self) -> bool:
        return self in (Hearing.NOW, Hearing.AFTER_QUIET_HOURS)


class Reach(NamedTuple):
    """Whether a person hears from the site, and what stands in the way."""

    user: User
    destinations: list[Destination]

    def hearing(self, topic: str) -> Hearing:
        """Answer whether a notice on this topic would reach the person now."""
        if not (places := self.told_at(topic)):
            return Hearing.NEVER
        if all(place.refusal for place in places):
            return Hearing.REFUSED
        quiet_hours = self.user.quiet_hours
        if quiet_hours and quiet_hours.include(timezone.now()):
            return Hearing.AFTER_QUIET_HOURS
        return Hearing.NOW

    def told_at(self, topic: str) -> list[Destination]:
        working = (place for place in self.destinations if place.works and place.can_be_sent_to)
        return [place for place in working if self.user.wants(place.channel, topic)]

    @property
    def works(self) -> bool:
        """Whether they hear of their turns."""
        return self.hearing(Topic.TURN).gets_through

    @property
    def broken(self) -> list[Destination]:
        possible = (place for place in self.destinations if place.can_be_sent_to)
        return [place for place in possible if place.problem or place.refusal]

    @property
    def has_turned_off(self) -> bool:
        """Whether only their own choice keeps them from hearing of their turns."""
        has_a_way = any(place.works and place.can_be_sent_to for place in self.destinations)
        return has_a_way and not self.told_at(Topic.TURN)

    @property
    def unconfirmed(self) -> Destination | None:
        return next((place for place in self.destinations if not place.confirmed), None)


def reach_of(user: User) -> Reach:
    return Reach(user, list(Destination.objects.filter(user=user.pk)))
