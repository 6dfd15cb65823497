"""A person's channels, devices and quiet hours."""

from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import links
from accounts.common import edits, limits
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.common.locks import hold_person
from accounts.delivery import destinations, push
from accounts.delivery.forms import MailboxForm, NoticesForm, SubscriptionForm
from accounts.delivery.reach import Hearing, reach_of
from accounts.models import Channel, Destination, Topic, User

# The order matters: each browser also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@login_required
def notices(request: SignedInRequest) -> HttpResponse:
    """Show or save the address, the ticks and the quiet hours. One form has them all."""
    if request.method != "POST":
        return _page(request)
    with transaction.atomic():
        person = hold_person(request.user)
        stored = _stored(person)
        edit = edits.Edit(request.POST, stored, ticks=["wanted"])
        form = NoticesForm(edit.data, instance=person)
        if form.is_valid():
            form.save()
    # The address may be left out, and then stays.
    mailbox_form = MailboxForm({"email": edit.data.get("email", stored["email"][0])})
    has_new_address = "email" in request.POST and "email" in edit.changed
    message = _save_address(request, mailbox_form) if has_new_address else ""
    if not form.clocks_follow:
        kept = _("A turn that is running keeps the quiet hours that it has.")
        message = f"{message or _('Saved.')} {kept}"
    refused = [part for part in (form, mailbox_form) if part.errors]
    if not refused:
        return edits.answer_saved(request, "notices", message)
    if edits.is_autosave(request):
        return edits.answer_unsaved(edits.first_error(refused[0]))
    return _page(request, form, mailbox_form)


@require_POST
@login_required
def set_mailbox(request: SignedInRequest) -> HttpResponse:
    """Set the address alone. The same one, or `again` for the stored one, is confirmed anew."""
    mailbox = destinations.mailbox(request.user)
    is_resent = "again" in request.POST
    if is_resent and (not mailbox or mailbox.works):
        messages.info(request, _("There is no address left to confirm."))
        return redirect("notices")
    form = MailboxForm({"email": mailbox.address} if mailbox and is_resent else request.POST)
    message = _save_address(request, form)
    if form.errors:
        return _page(request, mailbox_form=form)
    return edits.answer_saved(request, "notices", message)


@login_required
def devices(request: SignedInRequest) -> HttpResponse:
    """Give the page's script the site's push key, or store the subscription that it posts."""
    if request.method != "POST":
        return _state_of_this_browser(request)
    subscription = cleaned(SubscriptionForm(request.POST))
    try:
        device = destinations.add_device(
            request.user,
            **subscription,
            label=_browser_label(request),
            replaces=request.session.get(destinations.THIS_DEVICE),
        )
    except Refused as refusal:
        return JsonResponse({"error": str(refusal)}, status=refusal.status)
    _remember_as_this_browser(request, device)
    return JsonResponse({}, status=201)


@require_POST
@login_required
def remove_device(request: SignedInRequest, pk: int) -> HttpResponse:
    destinations.remove_device(request.user, pk)
    return redirect("notices")


@require_POST
@login_required
def send_test(request: SignedInRequest) -> HttpResponse:
    try:
        destinations.send_test(request.user)
        messages.success(request, _("A test is on its way."))
        if reach_of(request.user).hearing(Topic.TURN) is Hearing.NEVER:
            messages.warning(request, _("But you have turned off notices of your turns."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("notices")


def _save_address(request: SignedInRequest, form: MailboxForm) -> str:
    """Set the address and say what is left to do, or else give the form the reason why not."""
    user = request.user
    if not form.is_valid():
        return ""
    try:
        if links.came_by_link(request) and not user.is_guest:
            raise Refused(_("You came by a personal link. This needs your password."))
        limits.ADDRESS_CHANGES.spend(user.pk)
        destinations.set_mailbox(user, form.cleaned_data["email"])
    except Refused as refusal:
        form.add_error("email", str(refusal))
        return ""
    mailbox = destinations.mailbox(user)
    if mailbox and not mailbox.confirmed:
        return _("Saved. Open the mail that we sent, to confirm the address.")
    return ""


def _stored(user: User) -> edits.Values:
    mailbox = destinations.mailbox(user)
    address = mailbox.address if mailbox else ""
    return {**edits.values_of(NoticesForm(instance=user)), "email": [address]}


def _page(
    request: SignedInRequest,
    form: NoticesForm | None = None,
    mailbox_form: MailboxForm | None = None,
) -> HttpResponse:
    """Show the page, with what was typed into a form that was refused."""
    mailbox = destinations.mailbox(request.user)
    context = {
        "form": form or NoticesForm(instance=request.user),
        "mailbox_form": mailbox_form or MailboxForm(initial={"email": mailbox and mailbox.address}),
        "mailbox": mailbox,
        "stored": _stored(request.user),
        "devices": request.user.destinations.filter(channel=Channel.PUSH).order_by("pk"),
    }
    return render(request, "accounts/notices.html", context)


def _state_of_this_browser(request: SignedInRequest) -> HttpResponse:
    """Say whether the browser's subscription works, or should be replaced without asking."""
    if device := _device_with_fingerprint(request, request.GET.get("device", "")):
        _remember_as_this_browser(request, device)
    works = bool(device and not device.refusal)
    remembered = request.session.get(destinations.THIS_DEVICE, 0)
    return JsonResponse(
        {
            "key": push.public_key(),
            "known": works,
            "renew": not works and request.user.destinations.filter(pk=remembered).exists(),
            "token": get_token(request),  # the service worker has no page to read one from
        }
    )


def _device_with_fingerprint(request: SignedInRequest, fingerprint: str) -> Destination | None:
    """Find a device by the hash of its address, which is itself too secret for a query string."""
    for device in request.user.destinations.all():
        if sha256(device.address.encode()).hexdigest() == fingerprint:
            return device
    return None


def _remember_as_this_browser(request: SignedInRequest, device: Destination) -> None:
    if request.session.get(destinations.THIS_DEVICE) != device.pk:
        request.session[destinations.THIS_DEVICE] = device.pk


def _browser_label(request: SignedInRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "")
    system = next((name for name in _SYSTEMS if name in agent), "")
    return " · ".join(filter(None, (browser, system))) or _("A browser")
