"""Changes to an account that reach into its games."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.adapter import FORMER_GUEST
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.forms import BringGamesForm
from accounts.links import owner_of_link
from accounts.models import User
from games.services import people


@require_POST
@login_required
def bring_games(request: SignedInRequest) -> HttpResponse:
    guest = former_guest(request)
    if guest and cleaned(BringGamesForm(request.POST))["yes"]:
        people.bring_games(guest, request.user)
        messages.success(request, _("The games are yours now."))
    request.session.pop(FORMER_GUEST, None)
    return redirect("my_games")


@login_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete.html")
    people.delete_account(User.objects.get(pk=request.user.pk))
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


def former_guest(request: HttpRequest) -> User | None:
    """The guest that this browser was signed in as before it signed in to an account."""
    token = request.session.get(FORMER_GUEST)
    guest = owner_of_link(token) if token else None
    return guest if guest and guest.is_guest else None
