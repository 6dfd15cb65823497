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

from accounts import links, sessions
from accounts.common import edits, limits
from accounts.common.errors import NotAllowed, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.common.locks import hold_person
from accounts.delivery import destinations, push
from accounts.delivery.forms import MailboxForm, NoticesForm, StoredMailboxForm, SubscriptionForm
from accounts.delivery.letters import on_its_way
from accounts.delivery.reach import reach_of
from accounts.models import Channel, Destination

# The order matters: each browser also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@login_required
def notices(request: SignedInRequest) -> HttpResponse:
    """Show the page, or save its ticks or its quiet hours."""
    if request.method != "POST":
        return _page(request)
    with transaction.atomic():
        person = hold_person(request.user)
        stored = edits.values_of(NoticesForm(instance=person))
        form = NoticesForm(edits.Edit(request.POST, stored, ["wanted"]).data, instance=person)
        if form.is_valid():
            form.save()
            kept = _("Saved. A turn that is running keeps the quiet hours that it has.")
            return edits.answer_saved(request, "notices", "" if form.clocks_follow else kept)
    if edits.is_autosave(request):
        return edits.answer_unsaved(edits.first_error(form))
    return _page(request, form)


@require_POST
@login_required
def set_mailbox(request: SignedInRequest) -> HttpResponse:
    """Take a new address. `remove` and `again` name a stored one, to drop or to confirm anew."""
    stored = destinations.mailboxes(request.user)
    named = cleaned(StoredMailboxForm(request.POST))
    if named["remove"]:
        is_removed, _rows = stored.filter(pk=named["remove"]).delete()
        news = _("The address is removed.") if is_removed else _("That address was gone already.")
        return edits.answer_saved(request, "notices", news)
    form = MailboxForm(request.POST)
    if named["again"]:
        mailbox = stored.filter(pk=named["again"]).first()
        if not mailbox or mailbox.works:
            return edits.answer_saved(request, "notices", _("There is no address left to confirm."))
        form = MailboxForm({"email": mailbox.address})
    if form.is_valid():
        try:
            news = save_address(request, form.cleaned_data["email"])
            return edits.answer_saved(request, "notices", news)
        except Refused as refusal:
            form.add_error("email", str(refusal))
    return _page(request, mailbox_form=form)


def save_address(request: SignedInRequest, address: str) -> str:
    """Give the reader a new address for notices, and say what is left to do."""
    if problem := sessions.why_not_trusted(request):
        raise NotAllowed(problem)
    limits.ADDRESS_CHANGES.spend(request.user.pk)
    if destinations.set_mailbox(request.user, address).confirmed:
        return _("Saved.")
    return f"{_('Saved.')} {on_its_way(_('Open the mail that we sent, to confirm the address.'))}"


@login_required
def devices(request: SignedInRequest) -> HttpResponse:
    """Give the page's script the site's push key, or store the subscription that it posts."""
    if request.method != "POST":
        return _state_of_this_browser(request)
    subscription = cleaned(SubscriptionForm(request.POST))
    try:
        # A new device would get a fresh link with every push.
        if links.came_by_notice(request) and destinations.THIS_DEVICE not in request.session:
            raise NotAllowed(sessions.why_not_trusted(request))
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
        places = destinations.send_test(request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("notices")
    if any(place.can_be_sent_to for place in places):
        messages.success(request, _("A test is on its way."))
    else:
        nowhere = _("There is nowhere to send it. Confirm an address or add a device first.")
        messages.error(request, on_its_way(nowhere))
    if reach_of(request.user).has_turned_off:
        messages.warning(request, _("But you have turned off notices of your turns."))
    return redirect("notices")


def _page(
    request: SignedInRequest,
    form: NoticesForm | None = None,
    mailbox_form: MailboxForm | None = None,
) -> HttpResponse:
    """Show the page, with what was typed into a form that was refused."""
    stored = NoticesForm(instance=request.user)
    mailbox = destinations.mailbox(request.user)
    context = {
        "form": form or stored,
        "mailbox_form": mailbox_form or MailboxForm(initial={"email": mailbox and mailbox.address}),
        "mailboxes": destinations.mailboxes(request.user),
        "why_locked": sessions.why_not_trusted(request),
        "has_working_mailbox": mailbox and mailbox.works,
        "ticks": edits.values_of(stored, ["wanted"]),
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
    for device in request.user.destinations.filter(channel=Channel.PUSH).exclude(address=""):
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
