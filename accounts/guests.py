"""People with no account: making them, and turning them into accounts."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from . import destinations, letters, limits
from .errors import Refused, TooOften
from .links import absolute
from .middleware import browser_zone
from .models import User

_SALT = "accounts.upgrade"
_UPGRADE_LASTS = timedelta(days=3)


def new_guest(request: HttpRequest, name: str, address: str = "") -> User:
    limits.GUESTS.spend(limits.network_of(request))
    guest = User(name=name, language=get_language(), time_zone=browser_zone(request))
    guest.set_unusable_password()
    guest.save()
    if address:
        destinations.set_mailbox(guest, address)
    return guest


def offer_account(guest: User, address: str) -> None:
    """Nothing is stored until the link is used, so nobody can squat on another's address."""
    limits.ADDRESS_CHANGES.spend(guest.pk)
    if _is_taken(address):
        sent = letters.send_unasked(
            address,
            _("You already have a Secret Partners account"),
            _("Sign in on the device where you play as a guest, and bring your games along."),
            url=absolute(reverse("account_login")),
            button=_("Sign in"),
        )
    else:
        token = signing.dumps([guest.code, address], salt=_SALT)
        sent = letters.send_unasked(
            address,
            _("Finish your Secret Partners account"),
            _("Choose a password, and your games will be kept in your new account."),
            _("If you did not ask for this, do nothing, and you will hear no more."),
            url=absolute(reverse("finish_account", args=[token])),
            button=_("Choose a password"),
        )
    if not sent:
        raise TooOften(_("That address has had several confirmations. Try again later."))


def read_offer(token: str) -> tuple[User, str] | None:
    try:
        code, address = signing.loads(token, salt=_SALT, max_age=_UPGRADE_LASTS)
    except signing.BadSignature:
        return None
    guest = User.objects.filter(code=code, email=None, is_active=True).first()
    return (guest, address) if guest else None


@transaction.atomic
def make_account(guest: User, address: str, password: str) -> None:
    if _is_taken(address):
        raise Refused(_("That address has an account now. Sign in to bring your games along."))
    guest.email = address
    guest.set_password(password)
    guest.save()
    EmailAddress.objects.create(user=guest, email=address, verified=True, primary=True)
    destinations.set_mailbox(guest, address, confirmed=True)


def _is_taken(address: str) -> bool:
    confirmed = EmailAddress.objects.filter(email=address, verified=True)
    return User.objects.filter(email=address).exists() or confirmed.exists()
