"""A table's options: the host's, and each player's own."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.errors import BadInput, Refused
from accounts.http import SignedInRequest, whole_number
from accounts.links import absolute
from games import words
from games.models import Game
from games.selectors.state import prompt_of
from games.services import ending, options, prompts, seats

from .access import visit_of
from .lobby_page import occupants
from .table import at_table


def manage(request: SignedInRequest, code: str) -> HttpResponse:
    visit, refusal = visit_of(request, code, seated=True), None
    game = visit.game
    assert visit.seat
    if request.method == "POST":
        try:
            _act(request, game)
        except Refused as error:
            refusal = error
        else:
            if not game.seats.filter(user=request.user).exists():
                return redirect("my_games")
            messages.success(request, _("Done."))
            return redirect("manage", code)
    watching = game.spectator_key and absolute(
        f"{game.get_absolute_url()}?key={game.spectator_key}"
    )
    hook = game.chat_hook
    context = visit.context() | {
        "problem": refusal,
        "occupants": occupants(visit),
        "muted": visit.seat.muted,
        "autopilot": visit.seat.autopilot,
        "awaited": [(str(s), p.key, p.deadline) for s in visit.seats if (p := prompt_of(s))],
        "spectator_link": watching,
        "chat_hook": hook and {"name": hook.get_channel_display(), "problem": hook.problem},
        "typed_url": request.POST.get("url", ""),
    }
    return render(request, "table/manage.html", context, status=refusal.status if refusal else 200)


def _act(request: SignedInRequest, game: Game) -> None:
    me, form = request.user, request.POST
    number = whole_number(form.get("seat"))
    actions: dict[str, Callable[[], object]] = {
        "mute": lambda: options.mute_game(game, me, muted=True),
        "unmute": lambda: options.mute_game(game, me, muted=False),
        "leave": lambda: seats.leave(game, me),
        "pause": lambda: prompts.set_paused(game, me, paused=True),
        "resume": lambda: prompts.set_paused(game, me, paused=False),
        "extend": lambda: prompts.extend(game, me, form.getlist("awaited")),
        "give_to_bot": lambda: seats.give_to_bot(game, me, number),
        "offer": lambda: seats.offer(game, me, number),
        "withdraw": lambda: seats.withdraw_offer(game, me, number),
        "allow_spectators": lambda: options.allow_spectators(game, me, allowed=True),
        "stop_spectators": lambda: options.allow_spectators(game, me, allowed=False),
        "set_chat_hook": lambda: options.set_chat_hook(game, me, form.get("url", "").strip()),
        "cancel": lambda: ending.cancel(game, me),
    }
    if not (action := actions.get(form.get("do", ""))):
        raise BadInput(_("There is no such action."))
    action()


@require_POST
def nudge(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    try:
        names = words.listed(map(str, prompts.nudge(game, request.user)))
        messages.success(request, _("You nudged %(names)s.") % {"names": names})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(game)


@at_table
def keep_open(request: SignedInRequest, game: Game) -> None:
    ending.keep_open(game, request.user)
