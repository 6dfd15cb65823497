"""A player's suspects and notes."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.common import edits
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, is_htmx
from games.forms.notebook import NotebookForm, SuspectForm
from games.presenters.paths import game_path
from games.presenters.table.notebook import notebook_page, notebook_values, suspect_page
from games.services.table.notebook import guess, revise_notes
from games.views.visits import redirect_to_table, render_page, visit_of


def notebook(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    if request.method != "POST":
        return render_page(
            request, "table/pages/notebook.html", visit, notebook_page(visit, None, {})
        )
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
        return render_page(request, "table/pages/notebook.html", visit, page, refusal)
    if is_htmx(request):
        return HttpResponse(status=204)
    message = _("Saved, together with what you wrote in another tab.") if fields else ""
    return edits.answer_saved(request, game_path("notebook", code), message, fields=fields)


def suspect(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    if not visit.game.is_dealt:
        return redirect_to_table(visit)
    is_post = request.method == "POST"
    if not (is_post or "seat" in request.GET):
        return redirect("notebook", code)
    data = cleaned(SuspectForm(request.POST if is_post else request.GET))
    page = suspect_page(visit, data["seat"])
    if not is_post:
        return render_page(request, "table/pages/one_suspect.html", visit, page)
    try:
        guess(visit.game, request.user, {data["seat"]: data["suit"]})
    except Refused as refusal:
        return render_page(request, "table/pages/one_suspect.html", visit, page, refusal)
    return HttpResponse(status=204) if is_htmx(request) else redirect_to_table(visit)
