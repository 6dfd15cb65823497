"""The table's chat."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from games.forms.table import MessageForm, ModerationForm
from games.models import Game
from games.presenters.table.chat import chat_page
from games.services.table import chat
from games.views.visits import render_page, visit_of

from .page import at_table


@at_table
def say(request: SignedInRequest, game: Game) -> None:
    chat.say(game, request.user, cleaned(MessageForm(request.POST))["text"])


@at_table
def mark_read(request: SignedInRequest, game: Game) -> None:
    chat.mark_read(game, request.user)


def whole_chat(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    return render_page(
        request, "table/pages/chat.html", visit, chat_page(visit, request.GET.get("page"))
    )


@require_POST
def moderate(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    data = cleaned(ModerationForm(request.POST))
    if data["report"] is not None:
        chat.report(game, request.user, data["report"])
        messages.success(request, _("The message is reported to the admins."))
    else:
        muted = data["mute"] is not None
        chat.set_muted(game, request.user, data["mute" if muted else "unmute"], muted=muted)
    return redirect("chat", code)
