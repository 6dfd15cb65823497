"""The front page, the rules, what the site stores, and the list of my games."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from accounts.common.http import SignedInRequest
from games.presenters.paths import game_path
from games.presenters.people.my_games import my_games_page
from games.presenters.people.privacy import privacy_page
from games.rules.table import HOUSE_RULE_FIELDS
from games.selectors import my_games as mine
from games.views.context import viewer_of
from games.views.streams import live_list

from .account import former_guest


def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("my_games")
    return render(request, "people/home.html")


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"house_rules": HOUSE_RULE_FIELDS.values()})


def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "people/privacy.html", {"page": privacy_page()})


@login_required
@live_list
def my_games(request: SignedInRequest) -> HttpResponse:
    page = my_games_page(request.user, former_guest(request))
    viewer_of(request, waiting=len(page.waiting))  # which spares the top bar its own count
    return render(request, "people/my_games.html", {"page": page})


@login_required
def waiting(request: SignedInRequest) -> HttpResponse:
    """List the tables that wait for me, for a tab that has no stream and for closing pushes."""
    codes = mine.awaiting(request.user).values_list("game__code", flat=True)
    return JsonResponse({"tables": [game_path("table", code) for code in codes]})


@login_required
def next_game(request: SignedInRequest) -> HttpResponse:
    """Go to the most urgent game that waits for me, other than the one that I come from."""
    others = mine.awaiting(request.user).exclude(game__code=request.GET.get("after", ""))
    prompt = others.select_related("game").first()
    return redirect(prompt.game if prompt else "my_games")
