"""Changing a lobby, starting it with those who are there, and the roll call after that."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.models import User
from games.forms.lobby import OFFERS_FOLLOW
from games.forms.terms import RollCallForm, StartTimeForm, TermsForm
from games.models import Game
from games.services import presence, terms
from games.services.checks import require_host, require_lobby

from .table import at_table
from .visits import render_page, visit_of


@dataclass(frozen=True)
class TermsPage:
    form: TermsForm
    start: StartTimeForm
    furthest_days: int = terms.FURTHEST_START.days


def change_terms(request: SignedInRequest, code: str) -> HttpResponse:
    """Show the host's two forms, the table's and the set time's, and take either."""
    visit = visit_of(request, code, seated=True)
    game = visit.game
    is_posted = request.method == "POST"
    if not (is_posted or game.in_lobby):
        return redirect(game)
    require_host(game, request.user)
    require_lobby(game)
    sets_start = "starts_at" in request.POST
    page = TermsPage(
        TermsForm(
            request.POST if is_posted and not sets_start else None,
            game=game,
            players=game.size - sum(bool(seat.bot) for seat in visit.seats),
            typed={name: request.GET[name] for name in OFFERS_FOLLOW if name in request.GET},
        ),
        StartTimeForm(request.POST if sets_start else None, initial={"starts_at": game.starts_at}),
    )
    form = page.start if sets_start else page.form
    status = 400 if is_posted else 200
    if form.is_valid():
        try:
            if not _save(form, game, request.user):
                messages.info(request, _("Nothing changed: it was so already."))
            return redirect(game)
        except Refused as refusal:
            form.add_error("starts_at" if sets_start else None, str(refusal))
            status = refusal.status
    response = render_page(request, "lobby/change.html", visit, page)
    response.status_code = status
    return response


@at_table
def start_with_those_here(request: SignedInRequest, game: Game) -> None:
    terms.start_with_those_here(game, request.user)


@at_table
def answer_roll_call(request: SignedInRequest, game: Game) -> None:
    if cleaned(RollCallForm(request.POST))["without"]:
        presence.start_without_the_rest(game, request.user)
    else:
        presence.come_back(game, request.user)


def _save(form: TermsForm | StartTimeForm, game: Game, host: User) -> bool:
    data = form.cleaned_data
    if isinstance(form, StartTimeForm):
        return terms.set_start(game, host, data["starts_at"])
    return terms.change(
        game,
        host,
        data["table"],
        players=data["players"],
        pace=data["pace"],
        roll_wait=data["roll_wait"],
    )
