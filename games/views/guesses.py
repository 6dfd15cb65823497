"""Marking one suspect, from their seat at the table."""

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.notebook import SuspectForm
from games.presenters.notebook import suspect_page
from games.services.notebook import guess

from .visits import redirect_to_table, render_page, visit_of


def suspect(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    is_post = request.method == "POST"
    if not (is_post or "seat" in request.GET):
        return redirect("notebook", code)
    data = cleaned(SuspectForm(request.POST if is_post else request.GET))
    page = suspect_page(visit, data["seat"])
    if not is_post:
        return render_page(request, "game/one_suspect.html", visit, page)
    try:
        guess(visit.game, request.user, {data["seat"]: data["suit"]})
    except Refused as refusal:
        return render_page(request, "game/one_suspect.html", visit, page, refusal)
    return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)
