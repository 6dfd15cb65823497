"""A finished game's chances, and my review."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.common.forms import cleaned, valid_part
from accounts.common.http import SignedInRequest, is_htmx
from accounts.common.limits import HOUR, Limit, network_of
from games.forms.steps import RequestForm, ReviewForm
from games.presenters.paths import game_path
from games.presenters.story.analysis import analysis_panel
from games.presenters.story.review import review_page
from games.selectors.analysis import analysis_of
from games.services.story import analysis as analysing
from games.views.visits import redirect_to_table, render_page, visit_of

REQUESTS = Limit("analysis requests", 120, HOUR)  # a network


def analysis(request: HttpRequest, code: str) -> HttpResponse:
    """Give the story's chart as it stands. A POST asks for an older game to be analysed."""
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        return redirect_to_table(visit)
    if request.method == "POST":
        stored = analysis_of(visit.game)
        if not stored or stored.is_outdated:
            REQUESTS.spend(network_of(request))
        analysing.request(visit.game)
    elif is_htmx(request):
        return render_page(request, "story/analysis_alone.html", visit, analysis_panel(visit))
    page = "review" if cleaned(RequestForm(request.POST))["review"] else "story"
    return redirect(game_path(page, code, visit.key))


def review(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_finished:
        return redirect_to_table(visit)
    asked = valid_part(ReviewForm(request.GET))
    page = review_page(visit, asked["n"] or 1, "" if asked["show"] else asked["pick"])
    return render_page(request, "story/review/page.html", visit, page)
