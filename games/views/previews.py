"""The pictures that chats fetch for a link's preview. Each needs its link's key, or a seat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.models import Game
from games.pictures.contents import Picture
from games.pictures.store import Busy, png_of
from games.presenters import previews


@require_safe
def invitation_picture(request: HttpRequest, key: str) -> HttpResponse:
    preview = previews.invitation_preview(key)
    return _answer_with(preview.picture if preview else None)


@require_safe
def result_picture(request: HttpRequest, code: str) -> HttpResponse:
    game = get_object_or_404(Game, code=code)
    if preview := previews.result_preview(game, request.GET.get("key", "")):
        return _answer_with(preview.picture)
    has_played = request.user.is_authenticated and game.seats.filter(user=request.user).exists()
    return _answer_with(previews.result_picture(game) if game.is_finished and has_played else None)


def _answer_with(picture: Picture | None) -> HttpResponse:
    if not picture:
        raise Http404
    try:
        return HttpResponse(png_of(picture), content_type="image/png")
    except Busy:
        return HttpResponse(status=429, headers={"Retry-After": "60"})
