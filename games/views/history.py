"""Past games, and the figures that come of them."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.common.files import json_file
from accounts.common.http import SignedInRequest
from accounts.common.limits import HOUR, Limit
from games.forms import HistoryFilter
from games.selectors import figures, mine
from games.selectors.my_data import my_data as collect_my_data

from .access import PublicGame
from .chart import chart

PAGE = 20
CHARTED_GAMES = 100
DICE_TO_JUDGE_LUCK = 30
DATA_DOWNLOADS = Limit("data downloads", 10, HOUR)  # a person


def page_of_games(request: SignedInRequest, **filters: Any) -> dict[str, Any]:
    page = Paginator(mine.history(request.user, **filters), PAGE).get_page(request.GET.get("page"))
    return {"page": page, "past": [(PublicGame(seat.game), seat.hand.team) for seat in page]}


@login_required
def history(request: SignedInRequest) -> HttpResponse:
    form = HistoryFilter(request.GET, list(mine.fellows(request.user).values_list("code", "name")))
    form.is_valid()  # a filter that is not is shown with its error, and the others still apply
    context = page_of_games(request, **form.cleaned_data) | {"form": form}
    return render(request, "history/list.html", context)


@login_required
def player(request: SignedInRequest, code: str) -> HttpResponse:
    me = request.user
    person = me if code == me.code else get_object_or_404(mine.fellows(me), code=code)
    rated, others = figures.totals(me, person)
    both = rated + others
    dice = sum(both[face] for face in range(1, 7))
    expected = round(dice / 6, 1 if dice < 60 else None)
    rating = [1000, *figures.ratings(figures.rated_games(me))[person.pk]]
    context = {
        "name": person.name,
        "is_me": person == me,
        "columns": [_column(rated), _column(others)],
        "faces": [(face, both[face], expected) for face in range(1, 7)] if dice else [],
        "luck": figures.luck(both[1], dice) if dice >= DICE_TO_JUDGE_LUCK else None,
        "rating": rating[-1] if rated else None,
        "chart": chart({"": rating[-CHARTED_GAMES:]}),
    }
    return render(request, "history/player.html", context)


@login_required
def standings(request: SignedInRequest) -> HttpResponse:
    fellows = list(mine.fellows(request.user))
    chosen = request.GET.getlist("with")
    group = [user for user in fellows if user.code in chosen]
    table, pairs = figures.standings(request.user, [request.user, *group] if group else [])
    context = {
        "fellows": [(user.code, user.name, user in group) for user in fellows],
        "table": [(row.user.code, row.user.name, *row[1:]) for row in table],
        "pairs": pairs,
    }
    return render(request, "history/standings.html", context)


@login_required
def my_data(request: SignedInRequest) -> HttpResponse:
    DATA_DOWNLOADS.spend(request.user.pk)
    return json_file(collect_my_data(request.user), "my-secret-partners.json")


def _column(sums: dict[Any, int]) -> dict[str, Any]:
    wait = timedelta(seconds=sums["seconds_waited"] // sums["answers"]) if sums["answers"] else None
    return {**sums, "wait": wait}
