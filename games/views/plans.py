"""Deciding ahead."""

from django.http import HttpResponse

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.plans import OrdersForm, PlanCardForm, PlanForm
from games.forms.table import AutopilotForm
from games.models import Game
from games.presenters.plans import plan_page
from games.services import plans, presence

from .table import at_table
from .visits import redirect_to_table, render_page, visit_of


@at_table
def plan_card(request: SignedInRequest, game: Game) -> None:
    data = cleaned(PlanCardForm(request.POST))
    if "cancel" in data:
        plans.cancel_card(game, request.user, data["seen"], data["cancel"])
    else:
        plans.add_card(game, request.user, data["seen"], data["card"])


@at_table
def quick_orders(request: SignedInRequest, game: Game) -> None:
    """Take up an offer that the table makes beside a roll or a choice. It turns nothing off."""
    data = cleaned(OrdersForm(request.POST))
    plans.set_orders(
        game, request.user, roll_for_me=data["roll_for_me"] or None, orders=data["orders"]
    )


@at_table
def autopilot(request: SignedInRequest, game: Game) -> None:
    presence.set_autopilot(game, request.user, on=cleaned(AutopilotForm(request.POST))["on"])


def plan(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_running:
        return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)
    if request.method != "POST":
        return render_page(request, "game/plan.html", visit, plan_page(visit))
    try:
        plans.revise(visit.game, request.user, **cleaned(PlanForm(request.POST)))
    except Refused as refusal:
        # Read again, since the refusal says that this is the plan as it is now.
        visit = visit_of(request, code, seated=True)
        return render_page(request, "game/plan.html", visit, plan_page(visit), refusal)
    return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)
