"""Views for deciding ahead: planned cards, standing orders and autopilot."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.common import edits
from accounts.common.errors import BadInput, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.plans import OrdersForm, PlanCardForm, PlanForm
from games.forms.table import AutopilotForm
from games.models import Game
from games.presenters.table.plans import plan_page
from games.services.table import plans, presence
from games.views.visits import redirect_to_table, render_page, visit_of

from .page import at_table


@at_table
def plan_card(request: SignedInRequest, game: Game) -> None:
    tap = cleaned(PlanCardForm(request.POST))
    user = request.user
    seen = tap["seen"]
    if tap["cancel"] is not None:
        plans.cancel_card(game, user, seen, tap["cancel"])
    elif tap["plan"] is not None:
        plans.add_card(game, user, seen, tap["plan"], tap["guard"])
    elif tap["first"] is not None:
        plans.put_first(game, user, seen, tap["first"])
    elif tap["whole_hand"]:
        plans.plan_whole_hand(game, user, seen)
    elif tap["clear"]:
        plans.clear(game, user, seen)
    elif tap["guard_all"] is not None:
        plans.set_guard(game, user, seen, tap["guard_all"])
    else:
        raise BadInput(_("Plan one card at a time."))


@at_table
def quick_orders(request: SignedInRequest, game: Game) -> None:
    """Turn on automatic rolls or standing orders from a hint. This never turns either off."""
    data = cleaned(OrdersForm(request.POST))
    plans.set_orders(
        game, request.user, roll_for_me=data["roll_for_me"] or None, orders=data["orders"]
    )


@at_table
def autopilot(request: SignedInRequest, game: Game) -> None:
    if cleaned(AutopilotForm(request.POST))["on"]:
        presence.choose_autopilot(game, request.user)
    else:
        presence.come_back(game, request.user)


def plan(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_running:
        if edits.is_autosave(request):
            return edits.answer_unsaved(_("The game is over"), 409)
        return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)
    if request.method != "POST":
        return render_page(request, "table/pages/plan.html", visit, plan_page(visit))
    before = plan_page(visit)
    refusal = None
    try:
        _revise(request, visit.game, edits.Edit(request.POST, before.stored))
    except Refused as error:
        refusal = error
    visit = visit_of(request, code, seated=True)
    page = plan_page(visit)
    if edits.is_autosave(request):
        if refusal:
            return edits.answer_unsaved(refusal, refusal.status)
        # A page that showed other cards must not get the key to these.
        fields = {"seen": page.key} if request.POST.get("seen") == before.key else {}
        return edits.answer_saved(request, request.path, fields=fields)
    stays_open = "cancel" in request.POST or "up" in request.POST
    if refusal or (stays_open and is_htmx(request)):
        return render_page(request, "table/pages/plan.html", visit, page, refusal)
    if stays_open:
        return redirect(request.path)
    return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)


def _revise(request: SignedInRequest, game: Game, edit: edits.Edit) -> None:
    """Save what was changed on the page, and then cancel or move the card that was pressed."""
    data = cleaned(PlanForm(edit.data))
    cancel = data.pop("cancel")
    up = data.pop("up")
    is_pressed = cancel is not None or up is not None
    if not (is_pressed or edit.changed & {"join_war", "ask_if_king"}):
        data["seen"] = None  # the orders hold, whatever has become of the cards
    plans.revise(game, request.user, **data)
    if not (is_pressed and data["seen"]):
        return
    # The page's key was good, but new conditions have changed it.
    key = plan_page(visit_of(request, game.code, seated=True)).key
    if cancel is not None:
        plans.cancel_card(game, request.user, key, cancel)
    else:
        plans.move_up(game, request.user, key, up)
