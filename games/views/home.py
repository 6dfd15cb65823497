from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.common.http import SignedInRequest
from games import words
from games.selectors import mine

from .access import PublicGame
from .history import page_of_games
from .people import former_guest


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
        "invitations": list(map(PublicGame, mine.invitations(request.user))),
        "running": [
            (PublicGame(seat.game), seat.autopilot)
            for seat in mine.open_seats(request.user)
            if seat.game_id not in awaited_at
        ],
        **page_of_games(request),
        "former_guest": former_guest(request),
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
