"""Changes to an account that reach into its games: going away, merging and deleting."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import links, sessions
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, local_path, posted
from accounts.forms import BringGamesForm
from accounts.models import User
from games.forms.plans import AwayForm
from games.presenters.people.my_games import GuestOffer, guest_offer
from games.selectors.hand_overs import has_anything_to_bring
from games.services.people import account
from games.services.people.away import set_away


@login_required
def bring_games(request: SignedInRequest) -> HttpResponse:
    """Offer to move the games of this browser's earlier guest to the reader, and do as told."""
    answer = cleaned(BringGamesForm(request.POST or request.GET))
    onward = local_path(answer["next"], reverse("my_games"))
    is_answered = request.method == "POST"
    if not (guest := former_guest(request, answer["guest"])):
        if is_answered and answer["yes"]:
            messages.info(request, _("Those games are no longer here to be brought along."))
        return redirect(onward)
    offer = guest_offer(guest, request.user)
    is_unwarned = answer["yes"] and offer.seats_lost and not answer["sure"]
    if not is_answered or is_unwarned:
        context = {"offer": offer, "next": onward}
        return render(
            request, "accounts/bring_games.html", context, status=409 if is_answered else 200
        )
    if answer["yes"] and links.came_by_notice(request) and guest.destinations.exists():
        # Or the reader of a forwarded notice could bring an address, and get all the later ones.
        messages.error(request, sessions.why_not_trusted(request))
        return redirect(onward)
    if answer["yes"]:
        account.bring_games(guest, request.user)
        sessions.resume_push(request, request.user)
        messages.success(request, _what_was_brought(offer))
    sessions.forget_guest(request, guest)
    return redirect(sessions.by_way_of_offer(request, onward))


@login_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete.html")
    account.delete_account(request.user)
    sessions.sign_out(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


def former_guest(request: HttpRequest, code: str = "") -> User | None:
    """This browser's latest earlier guest with games or groups, or the one with this code."""
    guests = (guest for guest in sessions.former_guests(request) if code in ("", guest.code))
    return next((guest for guest in guests if has_anything_to_bring(guest)), None)


def _what_was_brought(offer: GuestOffer) -> str:
    if not offer.seats_lost:
        return _("The games are yours now.")
    titles = ", ".join(game.title for game in offer.seats_lost)
    return _("The guest’s seat is given up at %(tables)s. Any other games are yours now.") % {
        "tables": titles
    }


@login_required
def away(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if "back" in request.POST:
        set_away(user, None)
        messages.success(request, _("Welcome back."))
        return redirect("my_games")
    until = timezone.localdate(user.away_until) if user.is_away else None
    form = AwayForm(posted(request), initial={"until": until})
    if not form.is_valid():
        return render(request, "people/away.html", {"form": form})
    set_away(user, form.cleaned_data["until"])
    return redirect("my_games")
