"""A player's suspects and notes."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.common import edits
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.notebook import NotebookForm
from games.presenters.links import game_path
from games.presenters.notebook import notebook_page, notebook_values
from games.services.notebook import guess, revise_notes

from .visits import redirect_to_table, render_page, visit_of


def notebook(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    if request.method != "POST":
        return render_page(request, "game/notebook.html", visit, notebook_page(visit, None, {}))
    edit = edits.Edit(request.POST, notebook_values(visit))
    typed = cleaned(NotebookForm(request.POST, seats=visit.game.size, only=edit.changed))
    text = typed["text"]
    fields = {}
    try:
        if text is not None:
            began_as = next(iter(edit.shown.get("text", [])), None)
            if merged := revise_notes(visit.game, request.user, text, began_as):
                fields["text"] = text = merged
        if typed["guesses"]:
            guess(visit.game, request.user, typed["guesses"])
    except Refused as refusal:
        if edits.is_autosave(request):
            return edits.answer_unsaved(refusal, refusal.status)
        page = notebook_page(visit, text, typed["guesses"])
        return render_page(request, "game/notebook.html", visit, page, refusal)
    if is_htmx(request):
        return HttpResponse(status=204)
    message = _("Saved, together with what you wrote in another tab.") if fields else ""
    return edits.answer_saved(request, game_path("notebook", code), message, fields=fields)
