"""Changing a lobby, and starting it with those who are there."""

from contextlib import suppress
from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.common.errors import AlreadySo, BadInput, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from accounts.models import User
from games.forms.lobby import OFFERS_FOLLOW, StartForm
from games.forms.terms import StartTimeForm, TermsForm
from games.models import Game
from games.services.checks import require_host, require_lobby
from games.services.lobby import terms
from games.views.table.page import at_table
from games.views.visits import render_page, visit_of


@dataclass(frozen=True)
class TermsPage:
    form: TermsForm
    start: StartTimeForm
    furthest_days: int = terms.FURTHEST_START.days


def change_terms(request: SignedInRequest, code: str) -> HttpResponse:
    """Show the host the table's terms and its set time, and save them together."""
    visit = visit_of(request, code, seated=True)
    game = visit.game
    is_posted = request.method == "POST"
    if not (is_posted or game.in_lobby):
        return redirect(game)
    require_host(game, request.user)
    require_lobby(game)
    # The button that takes the set time back posts that field alone.
    page = TermsPage(
        TermsForm(
            request.POST if is_posted and request.POST.keys() & TermsForm.base_fields else None,
            game=game,
            players=None if game.grows else game.size - sum(bool(seat.bot) for seat in visit.seats),
            typed={name: request.GET[name] for name in OFFERS_FOLLOW if name in request.GET},
        ),
        StartTimeForm(
            request.POST if "starts_at" in request.POST else None,
            initial={"starts_at": game.starts_at},
        ),
    )
    status = 400 if is_posted else 200
    if is_posted and not (page.form.errors or page.start.errors):
        try:
            if not _save(page, game, request.user):
                messages.info(request, str(AlreadySo()))
            return redirect(game)
        except Refused as refusal:
            status = refusal.status
            if isinstance(refusal, BadInput) or not page.form.is_bound:
                page.start.add_error("starts_at", str(refusal))
            else:
                page.form.add_error(None, str(refusal))
    response = render_page(request, "lobby/change.html", visit, page)
    response.status_code = status
    return response


@at_table
def start_with_those_here(request: SignedInRequest, game: Game) -> None:
    terms.start_with_those_here(game, request.user, cleaned(StartForm(request.POST))["table"])


@transaction.atomic
def _save(page: TermsPage, game: Game, host: User) -> bool:
    """Store all of the form or none of it, and answer whether anything changed."""
    # The time comes first, since new terms may fill the table and deal it.
    start, form = page.start, page.form
    has_changed = False
    if start.is_bound:
        with suppress(AlreadySo):
            terms.set_start(game, host, start.cleaned_data["starts_at"])
            has_changed = True
    if form.is_bound:
        with suppress(AlreadySo):
            terms.change(game, host, form.cleaned_data["terms"], form.cleaned_data["players"])
            has_changed = True
    return has_changed
