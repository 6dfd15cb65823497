"""Getting to a table: opening one, and sitting down at one."""

from collections.abc import Callable, Mapping
from io import BytesIO

import segno
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests, sessions
from accounts.common.errors import Gone, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, posted
from accounts.models import User
from games.forms.lobby import (
    BotsForm,
    NewTableForm,
    PracticeForm,
    RematchForm,
    SitDownForm,
    UnseatForm,
)
from games.models import Game, Pace, Seat
from games.presenters.game import public_game
from games.presenters.lobby import join_page, take_seat_page
from games.rules.table import Table
from games.selectors.state import own_seat
from games.services import lobby, naming, seats

from .table import at_table
from .visits import visit_of


def new_table(request: HttpRequest) -> HttpResponse:
    # The page asks again with these as they are typed, to be offered the tables that fit.
    asked_with = ("players", "length", "decks", "table", "pace", "roll_wait")
    typed = {name: request.GET[name] for name in asked_with if name in request.GET}
    form = NewTableForm(posted(request), initial=typed, known=_is_known(request))

    def open_table(host: User) -> Game:
        data = form.cleaned_data
        return lobby.open_table(
            host,
            data["title"] or naming.default_title(host.name),
            data["table"],
            pace=data["pace"],
            roll_wait=data["roll_wait"],
            bots=data["table"].seats - data["players"],
            contribution=data["randomness"],
        )

    return _seat_or_show(request, form, open_table, "lobby/new.html", {"form": form})


def join(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(Game, invite_key=key)
    if _is_seated(request, game):
        return redirect(game)
    form = SitDownForm(posted(request), known=_is_known(request))

    def sit_down(user: User) -> Game:
        lobby.sit_down(game, user, form.cleaned_data["randomness"])
        return game

    context = {"form": form, "game": public_game(game), "page": join_page(game)}
    return _seat_or_show(request, form, sit_down, "lobby/join.html", context)


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    if taken := Seat.objects.filter(taken_with_key=key).first():
        if _is_seated(request, taken.game):
            return redirect(taken.game)
        raise Gone(_("This link has been used. If that was you, open your personal link."))
    seat = get_object_or_404(Seat.objects.select_related("game"), handover_key=key)
    if request.method == "GET" and _is_seated(request, seat.game):
        raise Refused(_("One person can have only one seat at a table."))
    form = SitDownForm(posted(request), known=_is_known(request))

    def take_over(user: User) -> Game:
        seats.take_over(seat, user)
        return seat.game

    context = {"form": form, "game": public_game(seat.game), "page": take_seat_page(seat)}
    return _seat_or_show(request, form, take_over, "lobby/join.html", context)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    data = cleaned(PracticeForm(request.POST))
    table = Table()
    with transaction.atomic():
        user = request.user
        if not isinstance(user, User):
            user = guests.new_guest(request, guests.placeholder_name())
        game = lobby.open_table(
            user,
            _("Practice game"),
            table,
            pace=Pace.NO_LIMIT,
            bots=table.seats - 1,
            bot=data["bot"],
            kind=Game.Kind.PRACTICE,
            contribution=data["randomness"],
        )
    sessions.sign_in(request, user, by_link=True)
    return redirect(game)


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not (visit.invite_link and (visit.seat or visit.is_screen)):
        raise Http404
    drawing = BytesIO()
    segno.make(visit.invite_link).save(drawing, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(drawing.getvalue(), content_type="image/svg+xml")


@at_table
def fill_with_bots(request: SignedInRequest, game: Game) -> None:
    lobby.fill_with_bots(game, request.user, cleaned(BotsForm(request.POST))["bot"])


@at_table
def remove_from_lobby(request: SignedInRequest, game: Game) -> None:
    lobby.remove(game, request.user, cleaned(UnseatForm(request.POST))["seat"])


@at_table
def renew_invite(request: SignedInRequest, game: Game) -> None:
    lobby.renew_invite(game, request.user)


@require_POST
def rematch(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    randomness = cleaned(RematchForm(request.POST))["randomness"]
    return redirect(lobby.rematch(game, request.user, randomness))


def _seat_or_show(
    request: HttpRequest,
    form: SitDownForm,
    seat_them: Callable[[User], Game],
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """Seat whoever has filled the form in, or else show its page.

    Somebody who is refused a seat leaves no guest behind, and keeps what they typed.
    """
    if not form.is_valid():
        return render(request, template, context)
    data = form.cleaned_data
    try:
        with transaction.atomic():
            user = _person(request, data.get("name", ""), data.get("email", ""))
            game = seat_them(user)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return render(request, template, context, status=refusal.status)
    sessions.sign_in(request, user, by_link=True)
    return redirect(game)


def _is_seated(request: HttpRequest, game: Game) -> bool:
    return bool(request.user.pk and own_seat(game.code, request.user.pk))


def _is_known(request: HttpRequest) -> bool:
    """Whether we have this visitor's name. A practice game makes a guest without asking for one."""
    user = request.user
    return isinstance(user, User) and not guests.is_unnamed(user)


def _person(request: HttpRequest, name: str, address: str) -> User:
    """Whoever is signed in, or else a new guest with this name and address."""
    user = request.user
    if not isinstance(user, User):
        return guests.new_guest(request, name, address)
    if not _is_known(request):
        guests.name_guest(user, name, address)
    return user
