"""Delivery's three signals, and the games' receivers of them.

Asking for one of these names puts the signals back between delivery and the games, so that a
program's own receivers hear them, and what it sends is heard.
"""

from typing import Any

from django.conf import settings
from django.dispatch import Signal, receiver

from accounts.models import Delivery, Destination, User
from games.services.delivery_hooks import GameDeliveryHooks

became_reachable = Signal()
quiet_hours_changed = Signal()
running_late = Signal()


class SignallingHooks(GameDeliveryHooks):
    def became_reachable(self, user: User) -> None:
        became_reachable.send(Destination, user=user)

    def quiet_hours_changed(self, user: User, before: User) -> bool:
        answers = dict(quiet_hours_changed.send(User, user=user, before=before))
        return bool(answers.get(follow_quiet_hours))

    def running_late(self, delivery: Delivery) -> None:
        running_late.send(Delivery, delivery=delivery)


settings.DELIVERY_HOOKS = f"{__name__}.SignallingHooks"


@receiver(became_reachable)
def tell_again(user: User, **signal: Any) -> None:
    GameDeliveryHooks().became_reachable(user)


@receiver(quiet_hours_changed)
def follow_quiet_hours(user: User, **signal: Any) -> bool:
    """Without `before`, the database must still have the old hours."""
    before = signal.get("before") or User.objects.get(pk=user.pk)
    return GameDeliveryHooks().quiet_hours_changed(user, before)


@receiver(running_late)
def give_time_back(delivery: Delivery, **signal: Any) -> None:
    GameDeliveryHooks().running_late(delivery)
