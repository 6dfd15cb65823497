from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.adapter import FORMER_GUEST
from accounts.http import SignedInRequest
from accounts.links import owner_of_link
from accounts.models import User
from games import words
from games.selectors import mine
from games.services import people

from .access import PublicGame
from .history import page_of_games


def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("my_games")
    return render(request, "home.html")


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/page.html")


@login_required
def my_games(request: SignedInRequest) -> HttpResponse:
    prompts = list(mine.awaiting(request.user).select_related("game"))
    awaited_at = {prompt.game_id for prompt in prompts}
    context = {
        "waiting": [(PublicGame(p.game), words.HEADLINES[p.action], p.deadline) for p in prompts],
        "running": [
            (PublicGame(seat.game), seat.autopilot)
            for seat in mine.open_seats(request.user)
            if seat.game_id not in awaited_at
        ],
        **page_of_games(request),
        "former_guest": _former_guest(request),
    }
    return render(request, "my_games.html", context)


@login_required
def waiting(request: SignedInRequest) -> HttpResponse:
    """How many tables wait for me, for an open table's title and badge."""
    return HttpResponse(mine.awaiting(request.user).count(), "text/plain")


@login_required
def next_game(request: SignedInRequest) -> HttpResponse:
    others = mine.awaiting(request.user).exclude(game__code=request.GET.get("after", ""))
    prompt = others.select_related("game").first()
    return redirect(prompt.game if prompt else "my_games")


@require_POST
@login_required
def bring_games(request: SignedInRequest) -> HttpResponse:
    if (guest := _former_guest(request)) and "yes" in request.POST:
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


def _former_guest(request: HttpRequest) -> User | None:
    """The guest that this browser was signed in as before it signed in to an account."""
    token = request.session.get(FORMER_GUEST)
    guest = owner_of_link(token) if token else None
    return guest if guest and guest.is_guest else None
