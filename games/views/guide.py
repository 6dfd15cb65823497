from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.common.http import whole_number
from games import guide as script
from games.rules.engine import apply
from games.rules.moves import Action
from games.rules.state import GameState
from games.rules.view import view_of
from games.selectors.log import Happening

from .board import Board


def guide(request: HttpRequest) -> HttpResponse:
    """The step is in the address, so it needs no account and stores nothing."""
    last = len(script.LESSONS) - 1
    step = min(whole_number(request.GET.get("step"), 0), last)
    lesson = script.LESSONS[step]
    problem = None
    answer = next(iter(script.read_moves(lesson.answer)), None)
    if request.method == "POST" and answer:
        given = request.POST.get(answer.action)
        if given is not None and (answer.action is Action.ROLL or given == str(answer.value)):
            return redirect(f"{request.path}?step={step + 1}")
        problem = _("Follow the guide for now: it shows which move to make.")
    state = GameState.dealt(script.deal())
    happened = []
    for index, move in enumerate(script.moves_before(step)):
        trick = len(state.tricks)
        state, events = apply(state, move)
        happened += [Happening(index, trick, event) for event in events]
    context = {
        "board": Board(view_of(state, script.LEARNER), script.NAMES, happened),
        "lesson": _(lesson.text),
        "only": answer and [answer.value],
        "step": step,
        "last": last,
        "problem": problem,
    }
    return render(request, "rules/guide.html", context)
