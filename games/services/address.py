"""Keeping track of whether friends can reach the site. While they can't, it has an outage.

`config/tasks.py` makes the checks, since only it knows what stands in front of the site.
"""

import logging
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from accounts.common.wake import wake
from games.models import Address
from games.selectors.health import own_address

from . import outages

logger = logging.getLogger(__name__)


def confirmed_until(now: datetime) -> datetime:
    """Give the moment up to which turns may run out, and have the address checked if that is due.

    A turn that ended after the latest check waits for the next, so that an outage which nobody has
    noticed yet costs nobody a turn.
    """
    if not (address := own_address()):
        return now
    # A check may have failed since `now` was read.
    now = min(now, address.cut_off_since or now)
    worked_at = None if address.is_failing else address.worked_at
    if worked_at and outages.any_clock_ends(after=worked_at, by=now):
        _wake_check()
        return worked_at
    wait = settings.ADDRESS_RETRY_SECONDS if address.is_failing else settings.ADDRESS_CHECK_SECONDS
    if not address.checked_at or abs(timezone.now() - address.checked_at).total_seconds() >= wait:
        _wake_check()
    return now


def note_working(url: str, began_at: datetime, *, was_fetched: bool) -> None:
    """Store that a check which began then found the address to work, which ends any outage."""
    address, _is_new = Address.objects.get_or_create(url=url)
    if address.checked_at and began_at < address.checked_at <= timezone.now():
        return  # the gateway has ended meanwhile
    if address.is_failing:
        logger.warning("%s works again. The clocks get back the time that was lost.", url)
    address.checked_at = address.worked_at = began_at
    address.was_fetched |= was_fetched
    address.is_failing = False
    address.visited_at = None
    address.save()


def note_failing(url: str, cause: str, *, is_certain: bool = False) -> None:
    """Store that a check failed. That begins an outage only if the address has worked before.

    A failure that `is_certain` outweighs the visitors who have got through earlier.
    """
    address, _is_new = Address.objects.get_or_create(url=url)
    if address.worked_at and not address.is_failing:
        address.is_failing = True
        logger.warning(
            "%s has stopped working. Clocks stop and notices wait until it works again, or a "
            "visitor gets through. %s",
            url,
            cause,
        )
    address.checked_at = timezone.now()
    address.save(update_fields=["is_failing", "checked_at"])
    if is_certain and address.visited_at:
        Address.objects.filter(url=url).update(worked_at=address.visited_at, visited_at=None)


def note_visit() -> None:
    """Store that a request has come from outside, if the checks say that none can."""
    failing = Address.objects.filter(url=settings.SITE_URL, is_failing=True)
    if not (address := failing.first()):
        return
    if address.visited_at and address.cut_off_since:
        # A second visitor, well after the first: it is the checks that have stopped working.
        logger.warning("Visitors reach %s although the site itself can't, so it plays on.", address)
        failing.delete()
    else:
        failing.update(visited_at=timezone.now())


def _wake_check() -> None:
    wake("site.check_address", expires=2)
