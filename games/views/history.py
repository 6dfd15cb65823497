"""Past games, and the figures that come of them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from accounts.common.files import json_file, streamed_json_file
from accounts.common.http import SignedInRequest
from accounts.common.limits import HOUR, Limit
from games.forms.history import HistoryFilter
from games.presenters.my_games import past_games
from games.presenters.players import player_page, standings_page
from games.selectors import mine
from games.selectors.my_data import has_much_data, my_data_lazily
from games.selectors.my_data import my_data as collect_my_data

DATA_DOWNLOADS = Limit("data downloads", 10, HOUR)  # a person


@login_required
def history(request: SignedInRequest) -> HttpResponse:
    form = HistoryFilter(request.GET, list(mine.fellows(request.user).values_list("code", "name")))
    form.is_valid()  # a filter that is not is shown with its error, and the others still apply
    past = past_games(mine.history(request.user, **form.cleaned_data), request.GET.get("page"))
    return render(request, "history/list.html", {"past": past, "form": form})


@login_required
def player(request: SignedInRequest, code: str) -> HttpResponse:
    me = request.user
    person = me if code == me.code else get_object_or_404(mine.fellows(me), code=code)
    return render(request, "history/player.html", {"page": player_page(me, person)})


@login_required
def standings(request: SignedInRequest) -> HttpResponse:
    page = standings_page(request.user, request.GET.getlist("with"))
    return render(request, "history/standings.html", {"page": page})


@login_required
def my_data(request: SignedInRequest) -> HttpResponseBase:
    DATA_DOWNLOADS.spend(request.user.pk)
    name = "my-secret-partners.json"
    if has_much_data(request.user):
        return streamed_json_file(my_data_lazily(request.user), name)
    return json_file(collect_my_data(request.user), name)
