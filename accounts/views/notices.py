"""A person's channels, devices and quiet hours."""

from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common import limits
from accounts.common.errors import Refused
from accounts.common.http import SignedInRequest, posted
from accounts.delivery import destinations, push
from accounts.forms import MailboxForm, NoticesForm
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
    """The page's script gets the site's key here, and posts the browser's subscription."""
    if request.method != "POST":
        known = {sha256(d.address.encode()).hexdigest(): d for d in request.user.destinations.all()}
        if device := known.get(request.GET.get("device", "")):
            _remember(request, device)
        return JsonResponse({"key": push.public_key(), "known": bool(device)})
    fields = ("endpoint", "p256dh", "auth")
    endpoint, p256dh, auth = (request.POST.get(field, "").strip() for field in fields)
    try:
        label = _label(request)
        _remember(request, destinations.add_device(request.user, endpoint, p256dh, auth, label))
    except Refused as refusal:
        return JsonResponse({"error": str(refusal)}, status=refusal.status)
    return JsonResponse({}, status=201)


@require_POST
@login_required
def remove_device(request: SignedInRequest, pk: int) -> HttpResponse:
    request.user.destinations.filter(channel=Channel.PUSH, pk=pk).delete()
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


def _page(request: SignedInRequest, **forms: Any) -> HttpResponse:
    mailbox = destinations.mailbox(request.user)
    context = {
        "form": NoticesForm(instance=request.user),
        "mailbox_form": MailboxForm(initial={"email": mailbox and mailbox.address}),
        "mailbox": mailbox,
        "devices": request.user.destinations.filter(channel=Channel.PUSH).order_by("pk"),
    }
    return render(request, "accounts/notices.html", context | forms)


def _remember(request: SignedInRequest, device: Destination) -> None:
    if request.session.get(destinations.THIS_DEVICE) != device.pk:
        request.session[destinations.THIS_DEVICE] = device.pk


def _label(request: SignedInRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "")
    system = next((name for name in _SYSTEMS if name in agent), "")
    return " · ".join(filter(None, (browser, system))) or _("A browser")
