"""The hooks by which delivery calls the games app without importing it. See `DELIVERY_HOOKS`."""

from datetime import datetime
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import Delivery, User


class DeliveryHooks(Protocol):
    def became_reachable(self, user: User) -> None:
        """The person has a newly confirmed address."""

    def quiet_hours_changed(self, user: User, before: User) -> bool:
        """The person has new quiet hours, and `before` is their row as it was.

        Answers whether all their running clocks now go by the new ones.
        """

    def links_work(self) -> bool:
        """Whether the site can be reached, so that a notice's link would open."""

    def running_late(self, delivery: Delivery) -> None:
        """A late notice is about to be composed, so there is still time to move its deadline."""

    def clock_runs_from(self, delivery: Delivery, now: datetime) -> datetime | None:
        """When the clock that a warning is about next runs: `now` if it does, None if paused."""


def hooks() -> DeliveryHooks:
    return import_string(settings.DELIVERY_HOOKS)()
