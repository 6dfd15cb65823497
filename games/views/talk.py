"""The chat and the notebook."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.errors import Refused
from accounts.http import SignedInRequest, whole_number
from games.models import Game, Notebook
from games.selectors.talk import chat, evidence, heard_by, notebook_of
from games.services import talk

from .access import visit_of
from .table import at_table


@at_table
def say(request: SignedInRequest, game: Game) -> None:
    talk.say(game, request.user, request.POST.get("text", ""))


@at_table
def mark_read(request: SignedInRequest, game: Game) -> None:
    talk.mark_read(game, request.user)


def whole_chat(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    assert visit.seat
    others = [seat for seat in visit.seats if seat.user_id and seat != visit.seat]
    heard = heard_by(visit.seat, chat(visit.game, visit.seats, whole=True))
    context = visit.context() | {
        "page": Paginator(heard, 100).get_page(request.GET.get("page")),
        "others": [(s.number, str(s), s.user_id in visit.seat.muted_people) for s in others],
    }
    return render(request, "table/chat_page.html", context)


@require_POST
def moderate(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    if "report" in request.POST:
        talk.report(game, request.user, whole_number(request.POST["report"]))
        messages.success(request, _("The message is reported to the admins."))
    else:
        number = whole_number(request.POST.get("mute", request.POST.get("unmute")))
        talk.set_muted(game, request.user, number, muted="mute" in request.POST)
    return redirect("chat", code)


def notebook(request: SignedInRequest, code: str) -> HttpResponse:
    visit, refusal = visit_of(request, code, seated=True), None
    if not (visit.seat and visit.game.snapshot):
        return redirect(visit.game)
    view, form = visit.view, request.POST
    if request.method == "POST":
        guesses = {n: form[f"guess-{n}"] for n in range(visit.game.size) if f"guess-{n}" in form}
        try:
            talk.write_notes(visit.game, request.user, form.get("text", ""))
            if guesses:
                talk.guess(visit.game, request.user, guesses)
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
