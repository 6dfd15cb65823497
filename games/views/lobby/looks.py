"""A player's colour and emblem at one table."""

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from accounts.forms import LookForm
from games.models import Game
from games.presenters.lobby.look_picker import look_picker
from games.services.lobby import looks
from games.views.table.page import at_table
from games.views.visits import redirect_to_table, render_page, visit_of


def look(request: SignedInRequest, code: str) -> HttpResponse:
    """Show the picker on a page of its own, and take a choice from there or from the lobby."""
    if request.method == "POST" and is_htmx(request):
        return at_table(_choose)(request, code)
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_open:
        return redirect_to_table(visit)
    if request.method != "POST":
        return render_page(request, "table/pages/look.html", visit, look_picker(visit))
    try:
        _choose(request, visit.game)
    except Refused as refusal:
        return render_page(request, "table/pages/look.html", visit, look_picker(visit), refusal)
    return redirect("look", code)


def _choose(request: SignedInRequest, game: Game) -> None:
    looks.choose(game, request.user, **cleaned(LookForm(request.POST)))
