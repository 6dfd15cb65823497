"""Getting to a table: opening one, and sitting down at one."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import segno
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests, links
from accounts.common.errors import Refused
from accounts.common.http import SignedInRequest, posted, whole_number
from accounts.models import User
from games.forms import NewTableForm, SitDownForm, bot_level
from games.models import Game, Pace, Seat
from games.rules.table import Table
from games.selectors.state import seat_at
from games.services import lobby, seats

from .access import PublicGame, visit_of
from .lobby_page import invite_link
from .table import at_table


def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(
        posted(request),
        initial={k: request.GET[k] for k in ("players", "decks", "table") if k in request.GET},
        known=_is_known(request),
    )

    def open_it(host: User) -> Game:
        data = form.cleaned_data
        return lobby.open_table(
            host,
            data["title"] or lobby.default_title(host.name),
            data["table"],
            pace=data["pace"],
            bots=data["table"].seats - data["players"],
            contribution=data["randomness"],
        )

    return _sit(request, form, open_it, "lobby/new.html", {})


def join(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(Game, invite_key=key)
    taken = list(game.seats.all())
    if request.user.pk and any(seat.user_id == request.user.pk for seat in taken):
        return redirect(game)
    form = SitDownForm(posted(request), known=_is_known(request))

    def sit_down(user: User) -> Game:
        lobby.sit_down(game, user, form.cleaned_data["randomness"])
        return game

    context = {"game": PublicGame(game), "names": list(map(str, taken)), "open": game.in_lobby}
    return _sit(request, form, sit_down, "lobby/join.html", context)


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    seat = get_object_or_404(Seat.objects.select_related("game"), handover_key=key)
    if request.method == "GET" and request.user.pk and seat_at(seat.game.code, request.user.pk):
        raise Refused(_("One person can have only one seat at a table."))
    form = SitDownForm(posted(request), known=_is_known(request))

    def take_over(user: User) -> Game:
        seats.take_over(seat, user)
        return seat.game

    context = {"game": PublicGame(seat.game), "replaces": str(seat), "open": seat.game.is_running}
    return _sit(request, form, take_over, "lobby/join.html", context)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    with transaction.atomic():
        user = _person(request, _("Newcomer"), "")
        game = lobby.open_table(
            user,
            _("Practice game"),
            Table(),
            pace=Pace.NO_LIMIT,
            bots=Table().seats - 1,
            bot=bot_level(request.POST.get("bot", Seat.Bot.EASY)),
            kind=Game.Kind.PRACTICE,
            contribution=request.POST.get("randomness", ""),
        )
    links.sign_in_by_link(request, user)
    return redirect(game)


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    drawing = BytesIO()
    link = invite_link(visit_of(request, code, seated=True).game)
    segno.make(link).save(drawing, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(drawing.getvalue(), content_type="image/svg+xml")


@at_table
def fill_with_bots(request: SignedInRequest, game: Game) -> None:
    lobby.fill_with_bots(game, request.user, bot_level(request.POST.get("bot")))


@at_table
def remove_from_lobby(request: SignedInRequest, game: Game) -> None:
    lobby.remove(game, request.user, whole_number(request.POST.get("seat")))


@at_table
def renew_invite(request: SignedInRequest, game: Game) -> None:
    lobby.renew_invite(game, request.user)


@require_POST
def rematch(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    return redirect(lobby.rematch(game, request.user, request.POST.get("randomness", "")))


def _sit(
    request: HttpRequest,
    form: SitDownForm,
    seat_them: Callable[[User], Game],
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    """Somebody who is refused a seat leaves no guest behind, and keeps what they typed."""
    status = 200
    if form.is_valid():
        data = form.cleaned_data
        try:
            with transaction.atomic():
                user = _person(request, data.get("name", ""), data.get("email", ""))
                game = seat_them(user)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            links.sign_in_by_link(request, user)
            return redirect(game)
    return render(request, template, context | {"form": form}, status=status)


def _is_known(request: HttpRequest) -> bool:
    """A practice game makes a guest without asking for a name."""
    user = request.user
    return isinstance(user, User) and not (user.is_guest and user.name == _("Newcomer"))


def _person(request: HttpRequest, name: str, address: str) -> User:
    user = request.user
    if not isinstance(user, User):
        return guests.new_guest(request, name, address)
    if not _is_known(request):
        guests.name_guest(user, name, address)
    return user
