"""A player's suspects and notes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.notebook import NotebookForm
from games.presenters.notebook import notebook_page
from games.services.notebook import guess, write_notes

from .visits import redirect_to_table, render_page, visit_of


def notebook(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    typed = cleaned(NotebookForm(request.POST, seats=visit.game.size))
    refusal = None
    if request.method == "POST":
        try:
            write_notes(visit.game, request.user, typed["text"] or "")
            if typed["guesses"]:
                guess(visit.game, request.user, typed["guesses"])
        except Refused as error:
            refusal = error
        else:
            messages.success(request, _("Saved."))
            if not is_htmx(request):
                return redirect("notebook", code)
    page = notebook_page(visit, typed["text"], typed["guesses"])
    return render_page(request, "game/notebook.html", visit, page, refusal)
