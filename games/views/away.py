"""Marking oneself as away from all games."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.http import SignedInRequest, posted
from games.forms.away import AwayForm
from games.services.away import set_away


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
        return render(request, "away.html", {"form": form})
    set_away(user, form.cleaned_data["until"])
    return redirect("my_games")
