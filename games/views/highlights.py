"""Playing a finished game's highlights on the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.common.forms import valid_part
from games.forms.stepping import StepForm
from games.presenters.highlight_show import highlight_page
from games.presenters.links import game_path

from .visits import redirect_to_table, render_page, visit_of


def highlights(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        return redirect_to_table(visit)
    page = highlight_page(visit, valid_part(StepForm(request.GET))["step"] or 0)
    if not page:
        return redirect(game_path("story", code, visit.key))
    return render_page(request, "history/highlights.html", visit, page)
