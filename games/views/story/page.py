"""A finished game: its story, its replay and its files."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common.files import download, json_file
from accounts.common.forms import cleaned, valid_part
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.steps import ReplayForm
from games.forms.table import ShareForm
from games.presenters import share_texts
from games.presenters.story.page import story_page
from games.presenters.story.replay import replay_page
from games.presenters.visit import Visit
from games.selectors import downloads
from games.services import links
from games.views.sharing import answer_share, asks_for_text
from games.views.visits import access_of, redirect_to_table, render_page, visit_of


def story(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        return redirect_to_table(visit)
    return render_page(request, "story/page.html", visit, story_page(visit))


@require_POST
def share(request: SignedInRequest, code: str) -> HttpResponse:
    game = access_of(request, code, by_link=False).game
    shared = cleaned(ShareForm(request.POST))["on"]
    links.share(game, request.user, shared=shared)
    if asks_for_text(request):
        return answer_share(share_texts.result(visit_of(request, code)))
    news = _("The link is ready below.") if shared else _("No link opens this game any more.")
    messages.success(request, news)
    return redirect("story", code)


def record(request: HttpRequest, code: str) -> HttpResponse:
    visit = _visit_of_finished(request, code)
    return json_file(downloads.record_document(visit.game, visit.seats), f"game-{code}.json")


def moves(request: HttpRequest, code: str) -> HttpResponse:
    visit = _visit_of_finished(request, code)
    # Where the comma is the decimal mark, spreadsheets split at semicolons.
    sheet = downloads.moves_csv(visit.game, visit.seats, ";" if get_language() == "nb" else ",")
    return download(sheet, "text/csv", f"game-{code}.csv")


def _visit_of_finished(request: HttpRequest, code: str) -> Visit:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        raise Http404
    return visit


def replay(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    asked = valid_part(ReplayForm(request.GET))
    since = asked["since"] if is_htmx(request) else None
    page = replay_page(visit, asked["at"] or 0, asked["eyes"], since, point=asked["point"])
    return render_page(request, "story/replay.html", visit, page)
