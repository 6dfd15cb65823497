"""The one way to change who is signed in on a browser.

A guest has no password, so the browser may be their only way to their games. When somebody else
signs in on it, we offer to move the guest's games to them, until they answer or sign out.
"""

from contextlib import suppress
from datetime import UTC, datetime

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from . import links
from .common.errors import Refused
from .delivery import destinations
from .delivery.destinations import THIS_DEVICE
from .links import BY_LINK, LINK_ENDS, SignInLink
from .models import Destination, User

# The session key for the tokens of this browser's earlier guests: latest first, space-separated.
FORMER_GUEST = "former_guest"
# The session key for such a guest's push subscription, which is off until their games are moved.
_FORMER_DEVICE = "former_device"


def sign_in(request: HttpRequest, user: User, *, by_link: bool = False) -> None:
    """Sign a person in, in place of anybody else. `by_link` means that no password was given."""
    if by_link and request.user == user:
        return  # their own link must not take away what their password gave
    kept = _what_outlasts_sign_in(request, user)
    if request.user.is_authenticated and request.user != user:
        sign_out(request)
    auth.login(request, user, settings.AUTHENTICATION_BACKENDS[0])
    request.session.cycle_key()  # Django keeps the key when a link's sign-in becomes a password's
    request.session.update({**kept, BY_LINK: by_link})
    _end_at(request, None)


def sign_in_by(request: HttpRequest, link: SignInLink) -> None:
    """Sign a link's owner in for as long as it lasts. A sign-in that lasts longer is kept."""
    if request.user != link.owner:
        sign_in(request, link.owner, by_link=True)
        _end_at(request, link.ends)
    elif (ends := request.session.get(LINK_ENDS)) and (link.ends is None or link.ends > ends):
        _end_at(request, link.ends)


def sign_out(request: HttpRequest) -> None:
    """Sign the person out, which also has `forget_device` turn this browser's push off."""
    auth.logout(request)


def why_not_trusted(request: HttpRequest) -> str:
    """Say why this sign-in may not change how its person is reached, or nothing if it may."""
    if isinstance(request.user, User) and not request.user.is_guest and links.came_by_link(request):
        return _("You came by a personal link. This needs your password.")
    if links.came_by_notice(request):
        return _("You came by the link in a notice. This needs your personal link.")
    return ""


def by_way_of_offer(request: HttpRequest, path: str) -> str:
    """Where to go after a sign-in: to `path`, by way of any offer of a guest's games."""
    return reverse("bring_games", query={"next": path}) if former_guests(request) else path


def former_guests(request: HttpRequest) -> list[User]:
    """The guests whose games this browser may bring along, the latest first."""
    kept = map(links.read_link, request.session.get(FORMER_GUEST, "").split())
    owners = (link.owner for link in kept if link and link.works)
    return [owner for owner in owners if owner.is_guest and owner != request.user]


def offer_games_of(request: HttpRequest, guests: list[User]) -> None:
    offered = dict.fromkeys([*former_guests(request), *guests])
    request.session[FORMER_GUEST] = " ".join(map(links.token_of, offered))


def is_blocked(request: HttpRequest) -> bool:
    """Whether this browser was signed in as somebody whom an admin has since blocked."""
    person = request.session.get(auth.SESSION_KEY, "")
    return bool(person) and User.objects.filter(pk=person, is_active=False).exists()


def forget_guest(request: HttpRequest, guest: User) -> None:
    others = (other for other in former_guests(request) if other != guest)
    request.session[FORMER_GUEST] = " ".join(map(links.token_of, others))


def resume_push(request: HttpRequest, user: User) -> None:
    """Restore the push that this browser had as a guest, unless push is on here already."""
    subscription = request.session.pop(_FORMER_DEVICE, None)
    if subscription and THIS_DEVICE not in request.session and not links.came_by_notice(request):
        with suppress(Refused):  # then the page offers push, as on any device that has none
            request.session[THIS_DEVICE] = destinations.add_device(user, **subscription).pk


def _end_at(request: HttpRequest, ends: int | None) -> None:
    request.session[LINK_ENDS] = ends
    request.session.set_expiry(datetime.fromtimestamp(ends, UTC) if ends else None)


def _what_outlasts_sign_in(request: HttpRequest, user: User) -> dict[str, object]:
    """What to carry into the new session, since Django empties it for a new person or password."""
    session, before = request.session, request.user
    keys = [_FORMER_DEVICE, THIS_DEVICE] if before == user else [_FORMER_DEVICE]
    kept = {key: session[key] for key in keys if key in session}
    guests = former_guests(request)
    # Whoever has only a notice of the guest's may not be them, and must not take their games.
    is_proven = not links.came_by_notice(request)
    if isinstance(before, User) and before.is_guest and before != user and is_proven:
        guests.insert(0, before)
        device = before.destinations.filter(pk=session.get(THIS_DEVICE, 0)).first()
        if device and device.works:
            kept[_FORMER_DEVICE] = _subscription_of(device)
    kept[FORMER_GUEST] = " ".join(links.token_of(guest) for guest in guests if guest != user)
    return kept


def _subscription_of(device: Destination) -> dict[str, str]:
    keys = {name: device.keys[name] for name in ("p256dh", "auth")}
    return {"endpoint": device.address, "label": device.label, **keys}
