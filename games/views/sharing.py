"""What goes to the friends' own chat: the texts of Share, and the pictures of previews."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.common.http import SignedInRequest
from games.models import Link
from games.pictures.contents import Picture
from games.pictures.store import Busy, png_of
from games.presenters import previews, share_texts
from games.presenters.share_texts import Share
from games.services.access import access_game, access_invitation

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


@require_safe
def invitation_picture(request: HttpRequest, key: str) -> HttpResponse:
    preview = previews.invitation_preview(access_invitation(key, None))
    return _answer_with(preview.picture if preview else None)


@require_safe
def result_picture(request: HttpRequest, code: str) -> HttpResponse:
    game, seat, link = access_game(code, request.user.pk, request.GET.get("key", ""))
    may_see = seat or (link and link.purpose == Link.Purpose.RESULT)
    return _answer_with(previews.result_picture(game) if game.is_finished and may_see else None)


def _answer_with(picture: Picture | None) -> HttpResponse:
    if not picture:
        raise Http404
    try:
        return HttpResponse(png_of(picture), content_type="image/png")
    except Busy:
        return HttpResponse(status=429, headers={"Retry-After": "60"})
