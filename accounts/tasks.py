"""The Celery task that empties the outbox."""

from threading import BoundedSemaphore

from celery import shared_task

from .common.wake import unless_busy, wake
from .delivery import courier
from .models import Channel

# How many of a worker's threads each channel may hold, so that one that hangs stops no other.
# A chat gets one, which keeps its messages in order.
_LANES: dict[str, BoundedSemaphore] = {
    Channel.EMAIL: BoundedSemaphore(4),
    Channel.PUSH: BoundedSemaphore(6),
    Channel.DISCORD: BoundedSemaphore(1),
    Channel.SLACK: BoundedSemaphore(1),
}


@shared_task(name="accounts.deliver")
def deliver(channel: str) -> None:
    """Send a channel's due notices, unless it already has all the threads that it may hold."""
    unless_busy(_LANES[channel], lambda: _send_all(channel))


def _send_all(channel: str) -> None:
    if delivery := courier.claim(channel):
        # Another lane takes the next one, in case this one hangs.
        wake("accounts.deliver", channel)
    while delivery:
        courier.deliver(delivery)
        delivery = courier.claim(channel)
