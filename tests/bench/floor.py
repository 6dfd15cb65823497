from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from config.urls import urlpatterns as site
from games.models import Game, Message
from games.services import sweep

PAGE = engines["django"].from_string("<!doctype html><title>Bare</title><p>Hello, {{ name }}.")


@login_required
def bare_page(request):
    return HttpResponse(PAGE.render({"name": request.user.name}))


@login_required
@transaction.atomic
def bare_post(request, pk):
    game = Game.objects.select_for_update().get(pk=pk)
    Message.objects.create(game=game, seat=0, text=request.POST["text"])
    game.version += 1
    game.save(update_fields=["version"])
    return HttpResponse("ok")


def run_sweep(request):
    sweep.sweep()
    return HttpResponse("ok")


urlpatterns = [
    *site,
    path("bare/", bare_page),
    path("bare/<int:pk>/", bare_post),
    path("sweep/", run_sweep),
]
