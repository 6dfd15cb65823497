"""The pictures that chats fetch for a link's preview. Each needs its link's key, or a seat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Link
from games.pictures.contents import Picture
from games.pictures.store import Busy, png_of
from games.presenters import previews
from games.services.access import access_game, access_invitation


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
