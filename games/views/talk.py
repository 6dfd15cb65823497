from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common.http import SignedInRequest, whole_number
from games.models import Game
from games.selectors.talk import chat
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
    heard = chat(visit.game, visit.seats, visit.roster, visit.seat, whole=True)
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
