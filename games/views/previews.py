"""The pictures that chats fetch for a link's preview. Each needs the key of its link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.models import Game
from games.pictures.store import Busy, png_of
from games.presenters.previews import Preview, invitation_preview, result_preview


@require_safe
def invitation_picture(request: HttpRequest, key: str) -> HttpResponse:
    return _picture_of(invitation_preview(key))


@require_safe
def result_picture(request: HttpRequest, code: str) -> HttpResponse:
    game = get_object_or_404(Game, code=code)
    return _picture_of(result_preview(game, request.GET.get("key", "")))


def _picture_of(preview: Preview | None) -> HttpResponse:
    if not preview:
        raise Http404
    try:
        return HttpResponse(png_of(preview.picture), content_type="image/png")
    except Busy:
        return HttpResponse(status=429, headers={"Retry-After": "60"})
