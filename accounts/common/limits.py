"""Rate limits, counted in the database so that they hold across processes and without Redis."""

import hashlib
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Tally

from .errors import TooOften

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


class Limit(NamedTuple):
    """How often somebody may do something. Don't rename one: its name keys the stored count."""

    name: str
    times: int
    period: timedelta

    @transaction.atomic
    def allows(self, who: object) -> bool:
        """Count one more unless the limit is reached, and answer whether it was counted."""
        now = timezone.now()
        tally, _created = Tally.objects.select_for_update().get_or_create(
            key=self._key(who), defaults={"expires_at": now}
        )
        # A tally that ends too far ahead was begun before the system clock stepped back.
        if not now < tally.expires_at < now + self.period + MINUTE:
            tally.count = 0
            tally.expires_at = now + self.period
        if tally.count >= self.times:
            return False
        tally.count += 1
        tally.save()
        return True

    def spend(self, who: object) -> None:
        """Count one more, or refuse with how long there is to wait."""
        if not self.allows(who):
            free_at = Tally.objects.get(key=self._key(who)).expires_at
            wait = timeuntil(free_at + MINUTE - timedelta(seconds=1), timezone.now(), depth=1)
            raise TooOften(_("That was too often. Try again in %(wait)s.") % {"wait": wait})

    def _key(self, who: object) -> str:
        return hashlib.sha256(f"{self.name}:{who}".encode()).hexdigest()


def network_of(request: HttpRequest) -> str:
    """The caller's address. A household has one in IPv4, but a whole /64 in IPv6."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


def mailbox_of(address: str) -> str:
    """The mailbox behind an address, which is the same for `Kari+1@…` and `k.ari+2@…`."""
    local, _at, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"


GUESTS = Limit("guests", 120, HOUR)  # a network
CODE_TRIES = Limit("code tries", 30, 10 * MINUTE)  # a network
CODES = Limit("codes", 20, HOUR)  # a person
TESTS = Limit("tests", 5, HOUR)  # a person
ADDRESS_CHANGES = Limit("address changes", 10, HOUR)  # a person
UNASKED_MAIL = Limit("unasked mail", 5, HOUR)  # a mailbox
UNASKED_MAIL_DAILY = Limit("unasked mail daily", 12, DAY)  # a mailbox
DEVICES = 100  # a person
