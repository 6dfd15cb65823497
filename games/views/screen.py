"""Turning the shared screen on and off. The screen itself is the table, opened with its key."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from games.forms.table import ScreenForm
from games.presenters.links import game_path
from games.services import options

from .visits import visit_of


@require_POST
def screen(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    asked = cleaned(ScreenForm(request.POST))
    options.allow_screen(game, request.user, allowed=not asked["off"])
    if asked["here"] and (link := visit_of(request, code, seated=True).role.screen_link):
        return redirect(link.removeprefix(settings.SITE_URL))
    return redirect(game_path("manage", code) + "#screen")
