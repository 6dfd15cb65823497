"""Turning the shared screen on and off. The screen itself is the table, opened with its key."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from games.forms.table import ScreenForm
from games.presenters.links import game_path
from games.services import links

from .visits import visit_of


@require_POST
def screen(request: SignedInRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code, seated=True)
    asked = cleaned(ScreenForm(request.POST))
    if asked["off"]:
        links.stop_screen(visit.game, request.user)
    else:
        links.allow_screen(visit.game, request.user)
    if asked["here"] and (link := visit.screen_link):
        return redirect(link.removeprefix(settings.SITE_URL))
    return redirect(game_path("manage", code) + "#screen")
