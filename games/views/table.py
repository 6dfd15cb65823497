"""The table, as a page and as the fragment that keeps it current."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.common.errors import BadInput, Refused
from accounts.common.http import SignedInRequest, is_htmx
from games.bots.plans import next_trick
from games.models import Game, Message, Plan, Seat
from games.rules.events import EventKind
from games.rules.moves import Action
from games.selectors import log, talk
from games.selectors.moment import moment_of
from games.selectors.notebook import notebook_of
from games.selectors.state import intent_of, plan_of, prompt_of
from games.services import options, play
from games.services.plans import plan_key

from .access import Visit, visit_of
from .board import Board
from .lobby_page import lobby_context

RECAP_LINES = 6


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    return show(request, visit_of(request, code))


@require_safe
def recap(request: HttpRequest, code: str) -> HttpResponse:
    """For a tab that comes back into view."""
    visit = visit_of(request, code)
    context = visit.context() | {"recap": _recap(visit)}
    if visit.seat:
        options.mark_seen(visit.game, visit.seat)
    return render(request, "table/recap.html", context)


def at_table(action: Callable[..., Visit | None]) -> Callable[..., HttpResponse]:
    """For what a player does at the table: the answer is the table, with the refusal if any."""

    @require_POST
    @login_required
    @wraps(action)
    def view(request: SignedInRequest, code: str, **route: Any) -> HttpResponse:
        # The services lock and load the game, and check who is asking.
        game = get_object_or_404(Game.objects.only("code"), code=code)
        try:
            visit = action(request, game, **route)
        except Refused as refusal:
            return show(request, visit_of(request, code, seated=True), refusal)
        if is_htmx(request):
            return show(request, visit or visit_of(request, code, seated=True))
        return redirect(game)

    return view


@at_table
def move(request: SignedInRequest, game: Game) -> Visit | None:
    chosen = [(action, value) for action in Action for value in request.POST.getlist(action)]
    if len(chosen) != 1:
        raise BadInput(_("Choose one move first."))
    turns = play.make_move(game, request.user, request.POST.get("prompt", ""), *chosen[0])
    mine = next(seat for seat in turns.seats if seat.user_id == request.user.pk)
    options.mark_seen(turns.game, mine)
    mine.seen_moves = turns.game.move_count
    return Visit(turns.game, moment_of(turns.game, turns.seats), mine) if is_htmx(request) else None


def show(request: HttpRequest, visit: Visit, refusal: Refused | None = None) -> HttpResponse:
    game = visit.game
    fragment = is_htmx(request)
    context = visit.context() | _talk_context(visit)
    context |= _game_context(visit) if game.snapshot else lobby_context(visit)
    context |= {"problem": refusal, "draft": request.POST.get("text", "") if refusal else ""}
    if game.snapshot and not fragment:
        context["recap"] = _recap(visit)
    if visit.seat and request.method != "HEAD" and not request.GET.get("hidden"):
        options.mark_seen(game, visit.seat)
    template = "table/fragment.html" if fragment else "table/page.html"
    response = render(request, template, context, status=refusal.status if refusal else 200)
    response["Table-Version"] = game.version
    return response


def _talk_context(visit: Visit) -> dict[str, Any]:
    me = visit.seat
    heard = visit.moment.chat
    if me and me.muted_people:
        heard = talk.chat(visit.game, visit.seats, visit.roster, me)
    chat = [
        (said, bool(me and said.pk > me.seen_message and said.author != me.user_id))
        for said in heard
    ]
    unread = sum(is_unread for _said, is_unread in chat)
    return {"chat": chat, "unread": unread, "message_length": Message.LENGTH}


def _game_context(visit: Visit) -> dict[str, Any]:
    game = visit.game
    view = visit.view
    seat = visit.seat
    moment = visit.moment
    bots = moment.bots
    context = {
        "board": Board(view, visit.names, moment.lately, bots),
        "last_trick": view.plays and moment.last_trick,
        "log": moment.log_for(seat),
        "deadline": moment.deadline,
        "bots_thinking": game.is_running and not game.deserted and bots >= view.awaited.keys(),
        "can_nudge": game.is_running and bool(view.awaited.keys() - bots - {view.seat}),
    }
    return context | _seat_context(visit, seat) if seat else context


def _seat_context(visit: Visit, seat: Seat) -> dict[str, Any]:
    view = visit.view
    prompt = prompt_of(seat)
    plan = plan_of(seat)
    planned = intent_of(plan).cards
    unplanned = Counter(view.hand) - Counter(entry.card for entry in planned)
    hand = []
    for card in view.hand:
        hand.append((card, unplanned[card] > 0))
        unplanned[card] -= 1
    context: dict[str, Any] = {
        "prompt": prompt and prompt.key,
        "autopilot": seat.autopilot,
        "missed": seat.misses and not seat.autopilot,
        "planned": planned,
        "plannable": hand,
        "plan_key": plan_key(plan, view),
        "plan_trick": next_trick(view) + len(planned) + 1 if len(planned) < len(hand) else None,
        "has_orders": plan.orders != Plan.Orders.ASK,
        "guessed": notebook_of(seat).score(view.teams) if view.teams else None,
    }
    if prompt:
        context["deadline"] = prompt.deadline
    if prompt and prompt.deadline:
        context["seconds_left"] = int((prompt.deadline - timezone.now()).total_seconds())
    return context


def _recap(visit: Visit) -> dict[str, Any] | None:
    seat = visit.seat
    if not seat or seat.seen_moves is None or seat.seen_moves >= visit.game.move_count:
        return None
    happened = [h for h in visit.moment.lately if h.move >= seat.seen_moves]
    if not happened or happened[0].move > seat.seen_moves:
        happened = log.happenings(visit.game, first_move=seat.seen_moves)
    # The latest in full, and before that only what decided something.
    earlier = happened[:-RECAP_LINES]
    latest = happened[-RECAP_LINES:]
    decisive = (EventKind.CROWNED, EventKind.REMOVED, EventKind.ADDED, EventKind.TRICK_WON)
    happened = [h for h in earlier if h.event.kind in decisive][-RECAP_LINES:] + latest
    return {
        "since": seat.seen_moves,
        "moves": visit.game.move_count - seat.seen_moves,
        "lines": list(log.move_lines(happened, visit.roster, seat)),
    }
