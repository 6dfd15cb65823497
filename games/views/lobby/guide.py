"""The guided first game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.common.forms import valid_part
from accounts.common.http import is_htmx
from games.forms.steps import ProgressForm, StepForm
from games.forms.table import MoveForm
from games.guide import LAST_STEP, answer_at
from games.presenters.lobby.guide import guide_page
from games.rules.moves import Action, SeatMove


def guide(request: HttpRequest) -> HttpResponse:
    """Show one step. The step is in the address, so it needs no account and stores nothing."""
    step = min(valid_part(StepForm(request.GET))["step"] or 0, LAST_STEP)
    answer = answer_at(step)
    problem = ""
    if request.method == "POST" and answer:
        if not _gives(MoveForm(request.POST), answer):
            problem = _("Follow the guide for now: it shows which move to make.")
        elif is_htmx(request):
            step += 1
        else:
            return redirect(reverse("guide", query={"step": step + 1}))
    since = valid_part(ProgressForm(request.POST or request.GET))["since"]
    page = guide_page(step, since if is_htmx(request) else None)
    return render(request, "lobby/guide.html", {"page": page, "problem": problem})


def _gives(form: MoveForm, answer: SeatMove) -> bool:
    if not form.is_valid() or form.cleaned_data["action"] is not answer.action:
        return False
    return answer.action is Action.ROLL or form.cleaned_data["option"] == answer.value
