"""The table, as a page and as the fragment that keeps it current."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.common.errors import NotAllowed, Refused
from accounts.common.forms import cleaned, valid_part
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.steps import ProgressForm, ReaderForm, SeenForm
from games.forms.table import HintForm, LessonsForm, MoveForm
from games.models import Game
from games.presenters.table.advice import Advice, advice_for
from games.presenters.table.hints import HintKind
from games.presenters.table.page import Progress, table_page
from games.presenters.table.public_table import public_table
from games.presenters.visit import Visit
from games.services.checks import seat_of
from games.services.people import lessons as learning
from games.services.table import asking, options, play
from games.views.context import remember_dismissal, viewer_of
from games.views.visits import redirect_to_table, render_page, visit_of


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    return show(request, visit_of(request, code))


@require_POST
def seen(request: SignedInRequest, code: str) -> HttpResponse:
    """Record how many moves the page has shown, which may be fewer than it has been sent."""
    visit = visit_of(request, code, seated=True)
    options.mark_seen(visit.game, visit.own_seat, cleaned(SeenForm(request.POST))["moves"])
    return HttpResponse(status=204) if is_htmx(request) else redirect(visit.game)


@require_POST
def lessons(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    _note_lessons(request)
    return HttpResponse(status=204) if is_htmx(request) else redirect(visit.game)


def _note_lessons(request: SignedInRequest) -> None:
    data = cleaned(LessonsForm(request.POST))
    if data["learned"]:
        learning.note_learned(request.user, data["learned"])
    if data["off"]:
        learning.turn_off(request.user)


def at_table(action: Callable[..., Visit | None]) -> Callable[..., HttpResponse]:
    """Turn a player's action into a POST view that answers with the table and any refusal.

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
        batch = play.make_move(game, request.user, data["prompt"], data["action"], data["option"])
        seat = seat_of(request.user, batch.seats)
        # The player has seen their own move, but not the automatic ones that followed it.
        options.mark_seen(batch.game, seat, batch.made[0].index + 1)
    if not is_htmx(request):
        _note_lessons(request)  # a page without its script says so with the move
        return None
    table = public_table(batch.game, batch.seats)
    return Visit(batch.game, table, seat, reader=seat.user_id, state=batch.state)


@at_table
def dismiss_hint(request: SignedInRequest, game: Game) -> None:
    visit_of(request, game.code, seated=True)
    hint = cleaned(HintForm(request.POST))
    remember_dismissal(request, **hint)
    # These two are told once, whichever browser the person uses.
    if hint["kind"] == HintKind.CALLED_LESS:
        asking.decline_offer(request.user)
    elif hint["kind"] == HintKind.REPLACED_SETTINGS:
        asking.note_told_of_upgrade(game, request.user)


def show(
    request: HttpRequest, visit: Visit, refusal: Refused | None = None, advice: Advice | None = None
) -> HttpResponse:
    """Answer with the table: the whole page, or for htmx the part that changes, with its frames."""
    draft = request.POST.get("text", "") if refusal else ""
    progress = None
    reader = {}
    if is_htmx(request):
        reader = valid_part(ReaderForm(request.GET))
        progress = Progress(**valid_part(ProgressForm(request.POST or request.GET)))
    page = table_page(visit, viewer_of(request, **reader), progress, draft, advice)
    template = "table/fragment.html" if is_htmx(request) else "table/page.html"
    response = render_page(request, template, visit, page, refusal)
    response["Table-Version"] = visit.game.version
    return response


@require_safe
def advice(request: HttpRequest, code: str) -> HttpResponse:
    """Answer with the table, and the advice in its dock."""
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_running:
        return redirect_to_table(visit)
    if not visit.public.gives_advice:
        raise NotAllowed(_("Advice is only for practising alone."))
    return show(request, visit, advice=advice_for(visit.view, visit.names))
