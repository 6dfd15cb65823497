"""Where a person is told, and of what."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.common import limits
from accounts.common.errors import BadInput, Refused, TooOften
from accounts.common.locks import hold_person
from accounts.links import NOTICE_LINK_LASTS, absolute
from accounts.models import Channel, Destination, Topic, User

from . import courier, discord, letters, outbox, push, slack, web
from .hooks import hooks
from .kinds import NoticeKind, Payload
from .notice import Failure, Notice

# The session key that holds the id of this browser's push destination.
THIS_DEVICE = "device"
_SALT = "accounts.confirm"


def mailbox(user: User) -> Destination | None:
    """The person's confirmed address, or else the one that waits to be confirmed."""
    return mailboxes(user).first()


def mailboxes(user: User) -> QuerySet[Destination]:
    return user.destinations.filter(channel=Channel.EMAIL).order_by("-confirmed")


@transaction.atomic
def set_mailbox(user: User, address: str, *, confirmed: bool = False) -> Destination:
    """Give the person a new address. A working one is kept until the new one is confirmed."""
    address = address.strip().lower()
    hold_person(user)
    mailboxes(user).exclude(confirmed=True, problem="").delete()
    if same := mailboxes(user).filter(address=address).first():
        return same
    new = user.destinations.create(
        channel=Channel.EMAIL, address=address, is_asked=settings.SENDS_MAIL
    )
    if confirmed or address == user.email:
        confirm(user, new)
    else:
        _ask_to_confirm(user, new)
    return new


def ask_those_who_waited() -> None:
    """Send the confirmations for the addresses that were given while the site sent no mail."""
    if not settings.SENDS_MAIL:
        return
    waiting = Destination.objects.filter(is_asked=False, confirmed=False, user__is_active=True)
    for one in waiting.select_related("user"):
        assert one.user
        with (
            suppress(TooOften),
            transaction.atomic(),
            translation.override(one.user.notice_language or settings.LANGUAGE_CODE),
        ):
            # Of two web processes that start together, only one gets the row.
            if waiting.filter(pk=one.pk).update(is_asked=True):
                _ask_to_confirm(one.user, one)


def _ask_to_confirm(user: User, new: Destination) -> None:
    sent = letters.send_letter(
        user,
        new,
        _("Confirm your address for Secret Partners"),
        _("Confirm this address, and we will tell you when a table is waiting for you."),
        url=absolute(reverse("confirm_mailbox", args=[signing.dumps(new.pk, salt=_SALT)])),
        button=_("Confirm my address"),
    )
    if not sent:
        raise TooOften(_("That address has had several confirmations. Try again later."))


def mailbox_to_confirm(token: str) -> Destination | None:
    try:
        pk = signing.loads(token, salt=_SALT, max_age=NOTICE_LINK_LASTS)
    except signing.BadSignature:
        return None
    return Destination.objects.filter(pk=pk, user__is_active=True).first()


@transaction.atomic
def confirm(user: User, new: Destination) -> None:
    """Make this the person's only mailbox, unless it has been replaced meanwhile."""
    hold_person(user)
    if mailboxes(user).filter(pk=new.pk).exists():
        mailboxes(user).exclude(pk=new.pk).delete()
        new.confirmed = True
        new.save(update_fields=["confirmed"])
        hooks().became_reachable(user)


@transaction.atomic
def add_device(
    user: User, endpoint: str, p256dh: str, auth: str, label: str, replaces: int | None = None
) -> Destination:
    """Store a browser's push subscription as this person's.

    If it `replaces` one of their devices, the notices that wait for that one go to it.
    """
    push.check_subscription(endpoint, p256dh, auth)
    hold_person(user)
    devices = Destination.objects.filter(channel=Channel.PUSH)
    # A browser has one subscription, whoever signs in there.
    devices.filter(address=endpoint).exclude(user=user).delete()
    if replaces and not devices.filter(address=endpoint).exists():
        devices.filter(user=user, pk=replaces).update(address=endpoint, problem="", refusal="")
    devices.filter(user=user, label=label).exclude(problem="").delete()
    if devices.filter(user=user).exclude(address=endpoint).count() >= limits.DEVICES:
        raise Refused(_("You have %(n)d devices. Remove one first.") % {"n": limits.DEVICES})
    device, _is_new = devices.update_or_create(
        user=user,
        channel=Channel.PUSH,
        address=endpoint,
        defaults={"keys": {"p256dh": p256dh, "auth": auth}, "label": label, "confirmed": True},
    )
    return device


def remove_device(user: User, pk: int) -> None:
    user.destinations.filter(channel=Channel.PUSH, pk=pk).delete()


def forget_device(request: HttpRequest, user: User | None, **signal: Any) -> None:
    """Turn this browser's push off at sign-out: a push's link would sign its next user in."""
    if user and (pk := request.session.get(THIS_DEVICE)):
        remove_device(user, pk)


def add_webhook(url: str, reader: dict[str, str], label: str) -> Destination:
    """Store a Discord or Slack webhook. `reader` holds the language and zone of its posts."""
    return Destination.objects.create(
        channel=_webhook_channel(url), address=url, keys=reader, label=label, confirmed=True
    )


def try_webhook(url: str, notice: Notice) -> None:
    """Post to a webhook at once, or refuse with the service's reason. Hold no lock meanwhile."""
    chat = Destination(channel=_webhook_channel(url), address=url)
    try:
        courier.SENDERS[chat.channel](chat, notice)
    except Failure as failure:
        problem = _("The test post did not get through, so the address is not saved. %(reason)s")
        raise BadInput(problem % {"reason": failure}) from None


def _webhook_channel(url: str) -> Channel:
    web.check_length(url)
    if discord.owns(url):
        return Channel.DISCORD
    if slack.owns(url):
        if slack.is_workflow(url):
            raise BadInput(_("That address starts a Slack workflow. Use an incoming webhook."))
        return Channel.SLACK
    raise BadInput(
        _("That is not a Discord or Slack webhook. It should begin with %(discord)s or %(slack)s.")
        % {
            "discord": f"{settings.DISCORD_ORIGINS[0]}/api/webhooks/",
            "slack": f"{settings.SLACK_ORIGINS[0]}/",
        }
    )


def send_test(user: User) -> list[Destination]:
    """Send a test to each of the person's working destinations, and give those."""
    if working := outbox.destinations_of([user.pk]):
        limits.TESTS.spend(user.pk)
        outbox.post([outbox.new_delivery(place, NoticeKind.TEST, Payload()) for place in working])
    return working


@transaction.atomic
def save_preferences(user: User) -> bool:
    """Save the person's topics and quiet hours. Return whether running clocks use those hours."""
    before = hold_person(user)
    clocks_follow = True
    if before.quiet_hours != user.quiet_hours:
        clocks_follow = hooks().quiet_hours_changed(user, before)
        outbox.release_held(user.pk)
    user.save(update_fields=["unwanted", "time_zone", "quiet_from", "quiet_until"])
    return clocks_follow


@transaction.atomic
def stop_email(user: User) -> None:
    mail = (f"{Channel.EMAIL}:{topic}" for topic in Topic)
    user.unwanted = sorted({*hold_person(user).unwanted, *mail})
    user.save(update_fields=["unwanted"])
