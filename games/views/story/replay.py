"""Stepping through a game, or through its highlights."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.common.forms import valid_part
from accounts.common.http import is_htmx
from games.forms.steps import ReplayForm, StepForm
from games.presenters.paths import game_path
from games.presenters.story.highlight_show import highlight_page
from games.presenters.story.replay import replay_page
from games.views.visits import redirect_to_table, render_page, visit_of


def replay(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    asked = valid_part(ReplayForm(request.GET))
    since = asked["since"] if is_htmx(request) else None
    page = replay_page(visit, asked["at"] or 0, asked["eyes"], since, point=asked["point"])
    return render_page(request, "story/replay.html", visit, page)


def highlights(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        return redirect_to_table(visit)
    page = highlight_page(visit, valid_part(StepForm(request.GET))["step"] or 0)
    if not page:
        return redirect(game_path("story", code, visit.key))
    return render_page(request, "story/highlights.html", visit, page)
