"""People with no account: making them, and turning them into accounts."""

from collections.abc import Collection
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .common import limits
from .common.errors import Refused, TooOften
from .common.locks import hold_person
from .delivery import destinations, letters
from .links import absolute, notice_link, personal_link
from .localization import browser_zone, in_each_language
from .models import Destination, User
from .models.user import new_key

_SALT = "accounts.upgrade"
_UPGRADE_LASTS = timedelta(days=3)


def new_guest(request: HttpRequest, name: str) -> User:
    limits.GUESTS.spend(limits.network_of(request))
    fields = {"name": name, "language": get_language(), "time_zone": browser_zone(request)}
    guest, _is_new = User.objects.get_or_create(
        code=_code_for(request, name), defaults={**fields, "password": make_password(None)}
    )
    return guest


def placeholder_name() -> str:
    """The name of a guest who started a practice game, and so was never asked for one."""
    return _("Newcomer")


def is_unnamed(user: User) -> bool:
    return user.is_guest and user.name in in_each_language(placeholder_name)


@transaction.atomic
def name_guest(guest: User, name: str) -> None:
    """Give a name to a guest who was made without being asked for one."""
    hold_person(guest)
    guest.name = name
    guest.save(update_fields=["name"])


def _code_for(request: HttpRequest, name: str) -> str:
    """Make a new guest's code. A double click gets the same code twice, and so one guest."""
    browser = request.META.get("CSRF_COOKIE") or new_key()
    code = salted_hmac("accounts.guest", browser + name, algorithm="sha256").hexdigest()[:24]
    earlier = User.objects.filter(code=code, joined_at__lt=timezone.now() - limits.MINUTE)
    return new_key() if earlier.exists() else code


def mail_links(address: str, among: Collection[int] | None = None, path: str = "/") -> None:
    """Mail the personal link of each guest who has confirmed this address, as several may have.

    `among` narrows them down by their ids, and `path` is where the link leads.
    """
    owners = User.objects.filter(
        destinations__address=address, destinations__confirmed=True, is_active=True
    )
    if among is not None:
        owners = owners.filter(pk__in=among)
    for owner in owners.order_by("-pk")[:3]:
        letters.send_letter(
            owner,
            address,
            _("Your personal link"),
            _("It signs you in until you revoke it, so keep it to yourself."),
            url=personal_link(owner, path),
            button=_("Open my games"),
            purpose="link",
        )


def guests_reached_at(address: str) -> list[User]:
    """The guests who have confirmed this address, the latest first."""
    confirmed = User.objects.filter(destinations__address=address, destinations__confirmed=True)
    return list(confirmed.filter(email=None, is_active=True).order_by("-pk")[:3])


def renew_notice_link(owner: User, mailbox: Destination, path: str) -> None:
    """Mail a new link to the page that an ended one led to."""
    with translation.override(owner.notice_language or get_language()):
        sent = letters.send_letter(
            owner,
            mailbox,
            _("Your new link"),
            _("The link above signs you in for two weeks, so don’t forward this mail."),
            url=notice_link(owner, path),
            button=_("Open my games"),
            purpose="link",
        )
    if not sent:
        raise TooOften(_("That address has had several links lately. Try again later."))


def offer_account(guest: User, address: str) -> None:
    """Mail a guest the link that makes them an account.

    Nothing is stored until it is used, so nobody can squat on another's address.
    """
    limits.ADDRESS_CHANGES.spend(guest.pk)
    if account := account_with(address):
        sent = letters.send_letter(
            account,
            address,
            _("You already have a Secret Partners account"),
            _("Sign in on the device where you play as a guest, and bring your games along."),
            url=absolute(reverse("account_login")),
            button=_("Sign in"),
        )
    else:
        token = signing.dumps([guest.code, _stamp(guest), address], salt=_SALT)
        sent = letters.send_letter(
            guest,
            address,
            _("Finish your Secret Partners account"),
            _("Choose a password, and your games will be kept in your new account."),
            url=absolute(reverse("finish_account", args=[token])),
            button=_("Choose a password"),
        )
    if not sent:
        raise TooOften(_("That address has had several confirmations. Try again later."))


def read_offer(token: str) -> tuple[User, str] | None:
    """The guest and the address of a link from `offer_account`, if it still holds."""
    try:
        code, stamp, address = signing.loads(token, salt=_SALT, max_age=_UPGRADE_LASTS)
    except signing.BadSignature:
        return None
    guest = User.objects.filter(code=code, email=None, is_active=True).first()
    return (guest, address) if guest and stamp == _stamp(guest) else None


@transaction.atomic
def make_account(guest: User, address: str, password: str) -> None:
    hold_person(guest)
    if account_with(address):
        raise Refused(_("That address has an account now. Sign in to bring your games along."))
    guest.email = address
    guest.set_password(password)
    guest.save(update_fields=["email", "password"])
    EmailAddress.objects.create(user=guest, email=address, verified=True, primary=True)
    destinations.set_mailbox(guest, address, confirmed=True)


def _stamp(guest: User) -> str:
    """A value that changes when the personal link is revoked, so that the offer dies too."""
    return salted_hmac(_SALT, guest.link_key, algorithm="sha256").hexdigest()[:12]


def account_with(address: str) -> User | None:
    """The account that signs in with this address, or has confirmed it for that."""
    confirmed = EmailAddress.objects.filter(email=address, verified=True)
    return User.objects.filter(Q(email=address) | Q(pk__in=confirmed.values("user"))).first()
