"""Where a person is told, and of what."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import user_logged_out
from django.core import signing
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.common import limits
from accounts.common.errors import BadInput, Refused, TooOften
from accounts.links import absolute
from accounts.models import Channel, Destination, Topic, User

from . import discord, letters, outbox, push, slack, web

# Lets a game that is already waiting for this person say so.
became_reachable = Signal()
# Lets running clocks follow. It is sent before the new hours are saved.
quiet_hours_changed = Signal()

# The session's key for the device that its browser is.
THIS_DEVICE = "device"
_SALT = "accounts.confirm"


def mailbox(user: User) -> Destination | None:
    return user.destinations.filter(channel=Channel.EMAIL).first()


@transaction.atomic
def set_mailbox(user: User, address: str, *, confirmed: bool = False) -> None:
    """An address gets nothing but its confirmation until it is confirmed."""
    address = address.strip().lower()
    User.objects.select_for_update().get(pk=user.pk)
    current = mailbox(user)
    if current and current.address == address and current.works:
        return
    if current:
        current.delete()
    if not address:
        return
    confirmed = confirmed or address == user.email
    new = user.destinations.create(channel=Channel.EMAIL, address=address, confirmed=confirmed)
    if confirmed:
        became_reachable.send(Destination, user=user)
    elif not letters.send_letter(
        new,
        _("Confirm your address for Secret Partners"),
        _("Confirm this address, and we will tell you when a table is waiting for you."),
        _("If you did not ask for this, do nothing, and you will hear no more."),
        url=absolute(reverse("confirm_mailbox", args=[signing.dumps(new.pk, salt=_SALT)])),
        button=_("Confirm my address"),
    ):
        raise TooOften(_("That address has had several confirmations. Try again later."))


def mailbox_to_confirm(token: str) -> Destination | None:
    try:
        pk = signing.loads(token, salt=_SALT)
    except signing.BadSignature:
        return None
    return Destination.objects.filter(pk=pk, user__is_active=True).first()


def confirm(destination: Destination) -> None:
    destination.confirmed = True
    destination.save(update_fields=["confirmed"])
    if destination.user:
        became_reachable.send(Destination, user=destination.user)


@transaction.atomic
def add_device(user: User, endpoint: str, p256dh: str, auth: str, label: str) -> Destination:
    push.check_subscription(endpoint, p256dh, auth)
    devices = Destination.objects.filter(channel=Channel.PUSH)
    # A browser has one subscription, whoever signs in there.
    devices.filter(address=endpoint).exclude(user=user).delete()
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


@receiver(user_logged_out)
def forget_device(request: HttpRequest, user: User | None, **signal: Any) -> None:
    """A push holds a personal link, which would sign the browser's next user in."""
    if user and (pk := request.session.get(THIS_DEVICE)):
        user.destinations.filter(channel=Channel.PUSH, pk=pk).delete()


def add_chat(url: str, reader: dict[str, str], label: str) -> Destination:
    web.check_length(url)
    for channel, service in ((Channel.DISCORD, discord), (Channel.SLACK, slack)):
        if service.owns(url):
            return Destination.objects.create(
                channel=channel, address=url, keys=reader, label=label, confirmed=True
            )
    raise BadInput(
        _("That is not a Discord or Slack webhook. It should begin with %(discord)s or %(slack)s.")
        % {
            "discord": f"{settings.DISCORD_ORIGINS[0]}/api/webhooks/",
            "slack": f"{settings.SLACK_ORIGINS[0]}/",
        }
    )


def send_test(user: User) -> None:
    if not (working := outbox.destinations_of([user.pk])):
        raise Refused(_("There is nowhere to send it. Confirm an address or add a device first."))
    limits.TESTS.spend(user.pk)
    outbox.post([outbox.draft(destination, "test") for destination in working])


@transaction.atomic
def save_preferences(user: User) -> None:
    if User.objects.get(pk=user.pk).quiet_hours != user.quiet_hours:
        quiet_hours_changed.send(User, user=user)
        outbox.release_held(user.pk)
    user.save(update_fields=["unwanted", "time_zone", "quiet_from", "quiet_until"])


def stop_email(user: User) -> None:
    user.unwanted = sorted({*user.unwanted, *(f"{Channel.EMAIL}:{topic}" for topic in Topic)})
    user.save(update_fields=["unwanted"])


class Reach(NamedTuple):
    """Whether a person hears of their turns, and what stands in the way."""

    user: User
    destinations: list[Destination]

    @property
    def works(self) -> bool:
        wants = self.user.wants
        return any(place.works and wants(place.channel, Topic.TURN) for place in self.destinations)

    @property
    def broken(self) -> list[Destination]:
        return [place for place in self.destinations if place.problem]

    @property
    def unconfirmed(self) -> Destination | None:
        return next((place for place in self.destinations if not place.confirmed), None)


def reach_of(user: User) -> Reach:
    return Reach(user, outbox.all_destinations(user.pk))
