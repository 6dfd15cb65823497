"""Pages that links in mail lead to. A GET only shows a button, since mail scanners open links."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import first_admin, guests, links, sessions
from accounts.common import limits
from accounts.common.errors import Refused
from accounts.common.http import SignedInRequest, is_in_an_app, local_path, posted
from accounts.delivery import destinations
from accounts.delivery import unsubscribe as unsubscribing
from accounts.delivery.letters import on_its_way
from accounts.forms import AddressForm, CodeForm, FirstAdminForm, PasswordForm
from accounts.localization import browser_zone
from accounts.models import User


def personal_link(request: HttpRequest, token: str, path: str = "") -> HttpResponse:
    """Sign in by a personal link or a notice's, and go on to its page."""
    page = local_path(escape_uri_path(f"/{path}"), "/")
    link = links.read_link(token)
    if not (link and link.owner.is_active):
        return _dead_link(request, is_blocked=bool(link))
    if request.user == link.owner and "carry-on" in request.GET and is_in_an_app(request):
        return _leave_the_app(request, page)
    if request.user == link.owner:
        sessions.sign_in_by(request, link)
        return redirect(page)
    if link.has_ended:
        return _ended_link(request, link.owner, page)
    if request.method != "POST":
        return render(request, "accounts/personal_link.html", {"owner": link.owner})
    sessions.sign_in_by(request, link)
    return redirect(sessions.by_way_of_offer(request, page))


@require_POST
@login_required
def carry_on(request: SignedInRequest) -> HttpResponse:
    """Go to my personal link, which an app's "Open in browser" then takes to my real browser."""
    link = links.personal_link(request.user, local_path(request.POST.get("next", ""), "/"))
    return redirect(f"{link.removeprefix(settings.SITE_URL)}?carry-on")


def _leave_the_app(request: HttpRequest, page: str) -> HttpResponse:
    link = links.absolute(request.path)
    scheme, address = link.split("://", 1)
    is_android = "Android" in request.headers.get("User-Agent", "")
    # Either may fail, so the page has other ways too.
    way_out = f"intent://{address}#Intent;scheme={scheme};end" if is_android else f"x-safari-{link}"
    context = {"way_out": way_out, "link": link, "page": page}
    return render(request, "accounts/carry_on.html", context)


def mail_link(request: HttpRequest) -> HttpResponse:
    form = AddressForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/mail_link.html", {"form": form})
    limits.CODE_TRIES.spend(limits.network_of(request))
    guests.mail_links(form.cleaned_data["email"])
    promise = _("If that address is confirmed here, your link is on its way.")
    messages.success(request, on_its_way(promise))
    return redirect("settings" if request.user.is_authenticated else "account_login")


def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        limits.CODE_TRIES.spend(limits.network_of(request))
        if link := links.redeem_code(form.cleaned_data["code"]):
            sessions.sign_in_by(request, link)
            onward = local_path(request.GET.get("next", ""), "")
            return redirect(sessions.by_way_of_offer(request, onward) if onward else "my_games")
        form.add_error("code", _("That code is wrong, used or too old."))
    return render(request, "accounts/enter_code.html", {"form": form})


def confirm_mailbox(request: HttpRequest, token: str) -> HttpResponse:
    mailbox = destinations.mailbox_to_confirm(token)
    if not (mailbox and mailbox.user):
        return _dead_link(request)
    if request.method != "POST":
        return render(request, "accounts/confirm_mailbox.html", {"mailbox": mailbox})
    # This address can now ask for the personal link, so signing in gives away no more.
    # But only the first time, since this link can't be revoked.
    if not (mailbox.confirmed or request.user.is_authenticated):
        sessions.sign_in(request, mailbox.user, by_link=True)
    destinations.confirm(mailbox.user, mailbox)
    messages.success(request, _("Your address is confirmed."))
    return redirect("my_games")


@csrf_exempt  # a mail program's one-click POST has no cookie, and must not be redirected
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (owner := unsubscribing.owner_of(token)):
        return _dead_link(request)
    if request.method == "POST":
        destinations.stop_email(owner)
    return render(request, "accounts/unsubscribe.html", {"done": request.method == "POST"})


@login_required
def make_account(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_guest:
        return redirect("settings")
    mailbox = destinations.mailbox(request.user)
    form = AddressForm(posted(request), initial={"email": mailbox and mailbox.address})
    if form.is_valid():
        try:
            guests.offer_account(request.user, form.cleaned_data["email"])
        except Refused as refusal:
            form.add_error("email", str(refusal))
        else:
            messages.success(request, on_its_way(_("We have sent you a link. Open it to finish.")))
            response = redirect("my_games")
            # Finishing in another browser ends this one's session, so the sign-in page says why.
            lasts = settings.SESSION_COOKIE_AGE
            response.set_cookie("making_account", "1", lasts, httponly=True, samesite="Lax")
            return response
    return render(request, "accounts/make_account.html", {"form": form})


def finish_account(request: HttpRequest, token: str) -> HttpResponse:
    if not (offer := guests.read_offer(token)):
        return _dead_link(request)
    guest, address = offer
    form = PasswordForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/finish_account.html", {"form": form, "address": address})
    if request.user != guest:
        # The guest may have been somebody else, who must not keep a way in.
        links.revoke(guest)
    guests.make_account(guest, address, form.cleaned_data["password"])
    sessions.sign_in(request, guest)
    messages.success(request, _("Your account is ready, with all your games."))
    response = redirect("my_games")
    response.delete_cookie("making_account")
    return response


def make_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    first_admin.require_working(token)
    form = FirstAdminForm(posted(request))
    if form.is_valid():
        data = form.cleaned_data
        fields = {
            "name": data["name"],
            "language": get_language(),
            "time_zone": browser_zone(request),
        }
        try:
            admin = first_admin.make(token, data["email"], data["password"], **fields)
        except Refused as refusal:
            form.add_error("email", str(refusal))
        else:
            sessions.sign_in(request, admin)
            messages.success(request, _("You are the site’s admin, and can manage it at /admin/."))
            return redirect(sessions.by_way_of_offer(request, reverse("my_games")))
    return render(request, "accounts/first_admin.html", {"form": form})


def _ended_link(request: HttpRequest, owner: User, page: str) -> HttpResponse:
    """Offer a new link by mail, and the other ways in. The reader is not shown the address."""
    mailbox = destinations.mailbox(owner)
    if mailbox and mailbox.works and "renew" in request.POST:
        guests.renew_notice_link(owner, mailbox, page)
        messages.success(request, on_its_way(_("A new link is on its way to your address.")))
        return redirect(request.get_full_path())
    context = {"can_be_mailed": bool(mailbox and mailbox.works), "page": page}
    return render(request, "accounts/ended_link.html", context, status=410)


def _dead_link(request: HttpRequest, *, is_blocked: bool = False) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"is_blocked": is_blocked}, status=404)
