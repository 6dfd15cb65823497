from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.http import SignedInRequest
from games.models import Notebook
from games.selectors.notebook import evidence, notebook_of
from games.services.notebook import guess, write_notes

from .access import visit_of


def notebook(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    refusal = None
    if not (visit.seat and visit.game.snapshot):
        return redirect(visit.game)
    view = visit.view
    form = request.POST
    if request.method == "POST":
        guesses = {n: form[f"guess-{n}"] for n in range(visit.game.size) if f"guess-{n}" in form}
        try:
            write_notes(visit.game, request.user, form.get("text", ""))
            if guesses:
                guess(visit.game, request.user, guesses)
            messages.success(request, _("Saved."))
            return redirect("notebook", code)
        except Refused as error:
            refusal = error
    book = notebook_of(visit.seat)
    labels = _("Played"), _("Crowned"), _("Removed"), _("Added")
    suspects = [
        {
            "number": seat,
            "name": visit.names[seat],
            "evidence": [
                (label, [(s, tally[s]) for s in view.table.suits if tally[s]])
                for label, tally in zip(labels, shown, strict=True)
            ],
            "guess": form.get(f"guess-{seat}", book.guesses.get(str(seat), "")),
            "team": view.teams and view.teams[seat],
        }
        for seat, shown in enumerate(evidence(view))
        if seat != view.seat and seat not in view.partners
    ]
    context = visit.context() | {
        "problem": refusal,
        "text": form.get("text", book.text),
        "limit": Notebook.LENGTH,
        "suspects": suspects,
        "suits": [suit for suit in view.table.suits if suit != view.suit],
        "can_guess": visit.game.is_running and not view.teams,
    }
    return render(
        request, "table/notebook.html", context, status=refusal.status if refusal else 200
    )
