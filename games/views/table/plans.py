"""Deciding ahead: my next card, and how much I am asked."""

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.plans import AskingForm, AwayForm, PlanForm
from games.models import Game
from games.presenters.table.asking import asking_page
from games.services.table import asking as how_much
from games.services.table import plans
from games.views.visits import redirect_to_table, render_page, visit_of

from .page import at_table


@at_table
def plan_card(request: SignedInRequest, game: Game) -> None:
    tap = cleaned(PlanForm(request.POST))
    if tap["clear"]:
        plans.clear(game, request.user, tap["seen"])
    else:
        plans.plan_next(game, request.user, tap["seen"], *tap["plan"])


def asking(request: SignedInRequest, code: str) -> HttpResponse:
    """Show the three choices, as a page or for a sheet, and take one."""
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_running:
        return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)
    refusal = None
    if request.method == "POST":
        try:
            _choose(request, visit.game)
        except Refused as refused:
            refusal = refused
            visit = visit_of(request, code, seated=True)
        else:
            return HttpResponse(status=204) if is_htmx(request) else redirect(visit.game)
    page = asking_page(visit, AwayForm(initial={"until": request.POST.get("until")}))
    return render_page(request, "table/pages/asking.html", visit, page, refusal)


@at_table
def accept_offer(request: SignedInRequest, game: Game) -> None:
    """Take a choice from the offer in the dock, which is answered with the table."""
    _choose(request, game)


def _choose(request: SignedInRequest, game: Game) -> None:
    data = cleaned(AskingForm(request.POST))
    how_much.choose(game, request.user, data["seen"], data["asking"], data.get("until"))
