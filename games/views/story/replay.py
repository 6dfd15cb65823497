"""Stepping through a game."""

from django.http import HttpRequest, HttpResponse

from accounts.common.forms import valid_part
from accounts.common.http import is_htmx
from games.forms.steps import ReplayForm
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
