"""Deciding ahead."""

from itertools import permutations

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput, Refused
from accounts.common.http import SignedInRequest, whole_number
from games.models import Game, Plan
from games.selectors.state import intent_of, plan_of
from games.services import plans, presence

from .access import visit_of
from .table import at_table


@at_table
def plan_card(request: SignedInRequest, game: Game) -> None:
    seen = request.POST.get("seen", "")
    cards = request.POST.getlist("plan")
    if "cancel" in request.POST:
        plans.cancel_card(game, request.user, seen, whole_number(request.POST["cancel"]))
    elif len(cards) == 1:
        plans.add_card(game, request.user, seen, cards[0])
    else:
        raise BadInput(_("Plan one card at a time."))


@at_table
def quick_orders(request: SignedInRequest, game: Game) -> None:
    """The offers that the table makes beside a roll or a choice."""
    rolls = True if "roll_for_me" in request.POST else None
    plans.set_orders(game, request.user, roll_for_me=rolls, orders=request.POST.get("orders"))


@at_table
def autopilot(request: SignedInRequest, game: Game) -> None:
    presence.set_autopilot(game, request.user, on=request.POST.get("on") == "1")


def plan(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    refusal = None
    if not (visit.seat and visit.game.is_running):
        return redirect(visit.game)
    if request.method == "POST":
        try:
            _save(request, visit.game)
            return redirect(visit.game)
        except Refused as error:
            visit = visit_of(request, code, seated=True)
            refusal = error
    assert visit.seat
    mine = plan_of(visit.seat)
    others = visit.game.table.suits.replace(visit.view.suit or "", "")
    context = visit.context() | {
        "problem": refusal,
        "plan_key": plans.plan_key(mine, visit.view),
        "planned": intent_of(mine).cards,
        "rolls_for_me": mine.roll_for_me,
        "orders": mine.orders,
        "ranking": mine.ranking,
        "all_orders": Plan.Orders.choices,
        "rankings": list(map("".join, permutations(others))) if len(others) > 1 else [],
    }
    return render(request, "table/plan.html", context, status=refusal.status if refusal else 200)


def _save(request: SignedInRequest, game: Game) -> None:
    form = request.POST
    overtaken = None
    ticked = {c: set(map(whole_number, form.getlist(c))) for c in ("join_war", "ask_if_king")}
    with transaction.atomic():
        try:
            if "seen" in form:
                plans.set_conditions(game, request.user, form["seen"], **ticked)
        except plans.StalePlan as error:
            # The orders hold whatever has happened to the cards meanwhile.
            overtaken = error
        plans.set_orders(
            game,
            request.user,
            roll_for_me="roll_for_me" in form,
            orders=form.get("orders"),
            ranking=form.get("ranking", ""),
        )
    if overtaken:
        raise overtaken
