"""The table, as a page and as the fragment that keeps it current."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.table import MessageForm, MoveForm
from games.models import Game
from games.presenters.recap import recap_of
from games.presenters.table_at_version import table_at_version
from games.presenters.table_page import table_page
from games.presenters.visit import Visit
from games.services import options, play
from games.services.checks import seat_of

from .visits import render_page, visit_of


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    return show(request, visit_of(request, code))


@require_safe
def recap(request: HttpRequest, code: str) -> HttpResponse:
    """Tell a tab that comes back into view what it has missed."""
    visit = visit_of(request, code)
    missed = recap_of(visit)
    if visit.seat:
        options.mark_seen(visit.game, visit.seat)
    return render_page(request, "table/recap.html", visit, missed)


def at_table(action: Callable[..., Visit | None]) -> Callable[..., HttpResponse]:
    """Make a view of something that a player does. It answers with the table, and any refusal.

    The action may give the visit as it is afterwards, which saves reading it again.
    """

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
    data = cleaned(MoveForm(request.POST))
    with transaction.atomic():  # one commit for both
        batch = play.make_move(game, request.user, data["prompt"], data["action"], data["value"])
        seat = seat_of(request.user, batch.seats)
        options.mark_seen(batch.game, seat)
    if not is_htmx(request):
        return None
    return Visit(batch.game, table_at_version(batch.game, batch.seats), seat)


def show(request: HttpRequest, visit: Visit, refusal: Refused | None = None) -> HttpResponse:
    """Answer with the table: the whole page, or for htmx the part that changes."""
    is_fragment = is_htmx(request)
    draft = cleaned(MessageForm(request.POST))["text"] if refusal else ""
    page = table_page(visit, with_recap=not is_fragment, draft=draft)
    is_seen = request.method != "HEAD" and not request.GET.get("hidden")
    if visit.seat and is_seen:
        options.mark_seen(visit.game, visit.seat)
    template = "table/fragment.html" if is_fragment else "table/page.html"
    response = render_page(request, template, visit, page, refusal)
    response["Table-Version"] = visit.game.version
    return response
