"""The Celery task that looks whether the site's address works. The sweep says when."""

from threading import Semaphore

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from accounts.common.wake import unless_busy
from games.selectors.health import own_address
from games.services import address

from .ops import site_check
from .proxies import is_behind_funnel

_checking = Semaphore()


@shared_task(name="site.check_address")
def check_address() -> None:
    # The sweep asks again every second while a slow check goes on.
    unless_busy(_checking, _check)


def _check() -> None:
    url, began_at = settings.SITE_URL, timezone.now()
    if cause := site_check.fault_of_funnel():
        address.note_failing(url, cause)
        return
    known = own_address()
    was_fetched = bool(known and known.was_fetched)
    cause = site_check.why_not_reached()
    if cause and was_fetched:
        cause = site_check.why_not_reached()  # one lost connection is no outage
    if not cause:
        address.note_working(url, began_at, was_fetched=True)
    elif is_behind_funnel() and not was_fetched:
        # Tailscale's word is all that there is to go by.
        address.note_working(url, began_at, was_fetched=False)
    else:
        address.note_failing(url, f"It {cause}")
