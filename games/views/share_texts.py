"""Texts for the friends' own chat, which a Share button fetches when it is pressed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.common.http import SignedInRequest
from games.presenters import share_texts
from games.presenters.share_texts import Share

from .visits import render_page, visit_of


@require_safe
def share_nudge(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    share = share_texts.nudge(visit)
    if asks_for_text(request):
        return answer_share(share)
    if not share:
        messages.info(request, _("There is nobody to nudge."))
        return redirect(visit.game)
    return render_page(request, "table/pages/nudge.html", visit, share)


def asks_for_text(request: HttpRequest) -> bool:
    """Whether `js/share.js` sent this, and wants a text in place of a page."""
    return request.headers.get("Accept") == "application/json"


def answer_share(share: Share | None) -> JsonResponse:
    return JsonResponse({"message": share.message if share else ""})
