"""Past games, and the figures that come of them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from accounts.common.files import json_file, streamed_json_file
from accounts.common.forms import valid_part
from accounts.common.http import SignedInRequest
from accounts.common.limits import HOUR, Limit
from games.forms.history import HistoryFilter
from games.presenters.people.my_games import past_games
from games.presenters.people.players import player_page, standing_rows
from games.selectors import my_games
from games.selectors.my_data import all_at_once, data_of, has_much_data
from games.selectors.standings import fellows

DATA_DOWNLOADS = Limit("data downloads", 10, HOUR)  # a person


@login_required
def history(request: SignedInRequest) -> HttpResponse:
    form = HistoryFilter(request.GET, list(fellows(request.user).values_list("code", "name")))
    # A filter that is not valid is shown with its error, and the others still apply.
    games = my_games.history(request.user, **valid_part(form))
    past = past_games(request.user, games, request.GET.get("page"))
    return render(request, "people/history.html", {"past": past, "form": form})


@login_required
def player(request: SignedInRequest, code: str) -> HttpResponse:
    me = request.user
    person = me if code == me.code else get_object_or_404(fellows(me), code=code)
    return render(request, "people/player.html", {"page": player_page(me, person)})


@login_required
def standings(request: SignedInRequest) -> HttpResponse:
    return render(request, "people/standings.html", {"rows": standing_rows(request.user)})


@login_required
def my_data(request: SignedInRequest) -> HttpResponseBase:
    DATA_DOWNLOADS.spend(request.user.pk)
    name = "my-secret-partners.json"
    data = data_of(request.user)
    if has_much_data(request.user):
        return streamed_json_file(data, name)
    return json_file(all_at_once(data), name)
