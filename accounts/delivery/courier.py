"""Taking notices out of the outbox: claim, send outside any transaction, then mark."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.db import DatabaseError
from django.db.models import F
from django.utils import timezone, translation

from accounts.common.text import one_line
from accounts.models import Channel, Delivery, Destination

from . import discord, mail, push, slack
from .hooks import hooks
from .kinds import NoticeKind, Payload, composer_of
from .notice import DeadEnd, Failure, Notice, PutOff, Refusal, TryLater, TurnedAway
from .unsubscribe import unsubscribe_url

logger = logging.getLogger(__name__)

SENDERS: dict[str, Callable[[Destination, Notice], None]] = {
    Channel.EMAIL: mail.send,
    Channel.PUSH: push.send,
    Channel.DISCORD: discord.send,
    Channel.SLACK: slack.send,
}
LEASE = timedelta(seconds=40)
PATIENCE = timedelta(days=7)
PATIENCE_WITH_A_MAILBOX = timedelta(days=2)
# The quick tries take about an hour. No notice is given up until it has had them all.
QUICK_TRIES = 100
LATE = timedelta(minutes=2)
NO_MAIL = "Not sent: the site has no EMAIL_URL."


def claim(channel: str) -> Delivery | None:
    """Take the channel's next due notice, so that no other worker sends it.

    The claim is a later due time, so a worker that dies gives it back by doing nothing.
    """
    if not hooks().links_work():
        return None
    now = timezone.now()
    due = Delivery.objects.filter(state=Delivery.State.PENDING, due_at__lte=now, channel=channel)
    while candidates := list(due.order_by("due_at", "pk").values_list("pk", flat=True)[:8]):
        for pk in candidates:
            if due.filter(pk=pk).update(due_at=now + LEASE, attempts=F("attempts") + 1):
                return Delivery.objects.select_related("destination__user").filter(pk=pk).first()
    return None


def deliver(delivery: Delivery) -> None:
    """Try a claimed notice once, and record how that went."""
    if delivery.destination_id and not delivery.destination:
        delivery.delete()
        return
    destination = delivery.destination or Destination(
        channel=delivery.channel, address=delivery.address
    )
    now = timezone.now()
    later = max(_hold_for_quiet_hours(delivery, now), destination.resting_until or now)
    if later > now:
        _mark(delivery, due_at=later, attempts=F("attempts") - 1)
        return
    try:
        if delivery.lateness > LATE:
            hooks().running_late(delivery)
        sent = _send(delivery, destination)
    except Failure as failure:
        _record_failure(delivery, destination, failure)
    except DatabaseError:
        raise
    except Exception as error:  # one broken notice must not hold up those behind it
        logger.exception("Delivery %s could not be made", delivery.pk)
        _record_failure(delivery, destination, TryLater(type(error).__name__))
    else:
        # The facts of a finished delivery are of no use, and may hold a link that signs in.
        if sent and not destination.can_be_sent_to:
            _mark(delivery, state=Delivery.State.DROPPED, facts={}, last_error=NO_MAIL)
        elif sent:
            _mark(delivery, state=Delivery.State.SENT, facts={}, sent_at=timezone.now())
            if destination.refusal:
                Destination.objects.filter(pk=destination.pk).update(refusal="")
        else:
            _mark(delivery, state=Delivery.State.DROPPED, facts={})
            if destination.refusal and not delivery.put_off_by_mailbox:
                _forget_refusal(destination)


def _forget_refusal(destination: Destination) -> None:
    """Clear a destination's refusal once no pending notice is left to test it again."""
    stored = Destination.objects.filter(pk=destination.pk)
    stored.exclude(delivery__state=Delivery.State.PENDING).update(refusal="")


def _hold_for_quiet_hours(delivery: Delivery, now: datetime) -> datetime:
    """Put a notice off until its reader's quiet hours end, and give that time.

    The time that it is held does not count as lateness.
    """
    user = delivery.destination.user if delivery.topic and delivery.destination else None
    if not (user and user.quiet_hours):
        return now
    begin, end = next(user.quiet_hours.periods(now))
    late = delivery.late_before + max(begin - delivery.ready_at, timedelta())
    payload = Payload.from_facts(delivery.facts)
    clock_runs = (end - begin).total_seconds() > payload.quiet_allowance
    if clock_runs and payload.urgency:
        # It is better to disturb the quiet hours than to let a turn be lost unannounced.
        send_at, too_late = map(datetime.fromisoformat, payload.urgency)
        if too_late + late <= end:
            end = send_at
    if delivery.kind == NoticeKind.WARNING:
        # A warning is held only for as long as its clock stands still.
        end = min(end, hooks().clock_runs_from(delivery, now) or end)
    if not begin <= now < end:
        return now
    _mark(delivery, ready_at=end, late_before=late)
    return end


def _send(delivery: Delivery, destination: Destination) -> bool:
    """Compose the notice in its reader's language, and send it. Answers whether it was wanted."""
    user = destination.user
    if destination.problem:
        return False
    if user and delivery.topic and not user.wants(delivery.channel, delivery.topic):
        return False
    payload = Payload.from_facts(delivery.facts)
    language = user.notice_language if user else payload.language
    zone = user.zone if user else payload.zone
    with (
        translation.override(language or settings.LANGUAGE_CODE),
        timezone.override(zone or None),
    ):
        notice = composer_of(delivery.kind).compose(delivery)
        if not notice or (notice.by_mail_only and delivery.channel != Channel.EMAIL):
            return False
        if user and delivery.topic:
            notice = replace(notice, unsubscribe_url=unsubscribe_url(user))
        identity = f"{delivery.about}:{delivery.pk}:{delivery.created_at.timestamp()}"
        SENDERS[delivery.channel](destination, replace(notice, identity=identity.replace(":", ".")))
    return True


def _record_failure(delivery: Delivery, destination: Destination, failure: Failure) -> None:
    """Have the notice tried again later, or give it up, and perhaps its destination too."""
    now = timezone.now()
    reason = one_line(str(failure))[:200]
    stored = Destination.objects.filter(pk=destination.pk)
    put_off = isinstance(failure, PutOff)
    patience = PATIENCE_WITH_A_MAILBOX if put_off else PATIENCE
    worn_out = delivery.lateness >= patience and delivery.attempts > QUICK_TRIES
    if isinstance(failure, TryLater) and not worn_out:
        wait = max(failure.wait or timedelta(), _back_off(delivery))
        if failure.wait:
            stored.update(resting_until=now + failure.wait)
        if isinstance(failure, Refusal | PutOff) and reason != destination.refusal:
            stored.update(refusal=reason)
        its_own = put_off or (
            isinstance(failure, TurnedAway) and _others_get_through(delivery, destination, now)
        )
        _mark(delivery, due_at=now + wait, last_error=reason, put_off_by_mailbox=its_own)
        return
    if isinstance(failure, DeadEnd) or put_off:
        # A dead device's subscription is deleted. Its label stays, for the banner.
        gone = {"address": "", "keys": {}} if destination.channel == Channel.PUSH else {}
        stored.update(problem=reason, refusal="", **gone)
    _mark(delivery, state=Delivery.State.FAILED, last_error=reason)


def _others_get_through(delivery: Delivery, destination: Destination, now: datetime) -> bool:
    """Whether the service has lately taken other notices at once, while it refused this one."""
    since = max(delivery.ready_at + LATE, now - PATIENCE_WITH_A_MAILBOX / 2)
    sent = Delivery.objects.filter(state=Delivery.State.SENT, channel=delivery.channel)
    if delivery.channel == Channel.PUSH:
        # Apple may refuse a site that Google serves.
        sent = sent.filter(destination__address__startswith=urljoin(destination.address, "/"))
    lately = sent.filter(due_at__gt=since)
    # A quota refuses everybody, and then lets a few through.
    return lately.exists() and not lately.exclude(last_error="").exists()


def _back_off(delivery: Delivery) -> timedelta:
    """How long to wait before the next try: briefly at first, so that a short outage ends soon."""
    if delivery.attempts > QUICK_TRIES:
        return timedelta(minutes=5)
    return timedelta(seconds=min(2**delivery.attempts, 30))


def _mark(delivery: Delivery, **fields: Any) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(**fields)
