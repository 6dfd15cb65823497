"""A person's channels, devices and quiet hours."""

from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common import limits
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, posted
from accounts.delivery import destinations, push
from accounts.delivery.forms import MailboxForm, NoticesForm, SubscriptionForm
from accounts.models import Channel, Destination

# The order matters: each browser also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@login_required
def notices(request: SignedInRequest) -> HttpResponse:
    form = NoticesForm(posted(request), instance=request.user)
    if not form.is_valid():
        return _page(request, form=form)
    form.save()
    messages.success(request, _("Saved."))
    return redirect("notices")


@require_POST
@login_required
def set_mailbox(request: SignedInRequest) -> HttpResponse:
    form = MailboxForm(request.POST)
    try:
        if form.is_valid():
            limits.ADDRESS_CHANGES.spend(request.user.pk)
            destinations.set_mailbox(request.user, form.cleaned_data["email"])
            messages.success(request, _("Saved."))
            return redirect("notices")
    except Refused as refusal:
        form.add_error("email", str(refusal))
    return _page(request, mailbox_form=form)


@login_required
def devices(request: SignedInRequest) -> HttpResponse:
    """Give the page's script the site's push key, or store the subscription that it posts."""
    if request.method != "POST":
        device = _device_with_fingerprint(request, request.GET.get("device", ""))
        if device:
            _remember_as_this_browser(request, device)
        return JsonResponse({"key": push.public_key(), "known": bool(device)})
    subscription = cleaned(SubscriptionForm(request.POST))
    try:
        device = destinations.add_device(
            request.user, **subscription, label=_browser_label(request)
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
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("notices")


def _page(
    request: SignedInRequest,
    form: NoticesForm | None = None,
    mailbox_form: MailboxForm | None = None,
) -> HttpResponse:
    """Show the page, with whichever of its two forms was refused."""
    mailbox = destinations.mailbox(request.user)
    context = {
        "form": form or NoticesForm(instance=request.user),
        "mailbox_form": mailbox_form or MailboxForm(initial={"email": mailbox and mailbox.address}),
        "mailbox": mailbox,
        "devices": request.user.destinations.filter(channel=Channel.PUSH).order_by("pk"),
    }
    return render(request, "accounts/notices.html", context)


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
