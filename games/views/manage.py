"""A table's options: the host's, and each player's own."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.common.errors import BadInput, Refused
from accounts.common.http import SignedInRequest, whole_number
from accounts.links import absolute
from games import words
from games.models import Game
from games.selectors.host import host_is_silent
from games.selectors.state import prompt_of
from games.services import clock, ending, options, presence, prompts, seats

from .access import visit_of
from .lobby_page import occupants
from .table import at_table

# What can't be undone is asked first: by the page's script, or else by a page of its own.
_QUESTIONS = {
    "leave": gettext_lazy("Leave for good? In a running game, a bot takes your seat."),
    "cancel": gettext_lazy("Cancel the game for everyone?"),
    "give_to_bot": gettext_lazy("Put a bot in that seat?"),
}


def manage(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    refusal = None
    game = visit.game
    assert visit.seat
    if request.method == "POST":
        if (question := _QUESTIONS.get(request.POST.get("do", ""))) and "sure" not in request.POST:
            return render(request, "table/sure.html", visit.context() | {"question": question})
        try:
            _act(request, game)
        except Refused as error:
            refusal = error
        else:
            if not game.seats.filter(user=request.user).exists():
                messages.success(request, _("You have left the table."))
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
        "can_claim_host": not visit.is_host and host_is_silent(game),
        "muted": visit.seat.muted,
        "autopilot": visit.seat.autopilot,
        "awaited": [
            (str(s), clock.reading(p), p.deadline) for s in visit.seats if (p := prompt_of(s))
        ],
        "spectator_link": watching,
        "chat_hook": hook and {"name": hook.get_channel_display(), "problem": hook.problem},
        "typed_url": request.POST.get("url", ""),
    }
    return render(request, "table/manage.html", context, status=refusal.status if refusal else 200)


def _act(request: SignedInRequest, game: Game) -> None:
    me = request.user
    form = request.POST
    number = whole_number(form.get("seat"))
    actions: dict[str, Callable[[], object]] = {
        "mute": lambda: options.mute_game(game, me, muted=True),
        "unmute": lambda: options.mute_game(game, me, muted=False),
        "leave": lambda: seats.leave(game, me),
        "claim_host": lambda: presence.claim_host(game, me),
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
