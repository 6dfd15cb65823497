"""The bare page and the bare POST, which every other request is measured against."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from config.urls import urlpatterns as site
from games.models import Game, Message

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


def roll_back_if_asked(get_response):
    """Middleware that undoes a request, so that the same form can be timed again and again."""

    def middleware(request):
        if "undone" not in request.GET:
            return get_response(request)
        with transaction.atomic():
            response = get_response(request)
            transaction.set_rollback(True)
        return response

    return middleware


urlpatterns = [
    *site,
    path("bare/", bare_page),
    path("bare/<int:pk>/", bare_post),
]
