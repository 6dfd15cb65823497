"""Getting to a table: opening one, and sitting down at one."""

from io import BytesIO

import segno
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests, sessions
from accounts.common.errors import Gone, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, posted
from accounts.models import User
from games.forms.lobby import (
    OFFERS_FOLLOW,
    BotsForm,
    NewTableForm,
    PracticeForm,
    RematchForm,
    SitDownForm,
    UnseatForm,
)
from games.models import Game, Group, Pace, Seat
from games.presenters.game import public_game
from games.presenters.lobby import join_page, take_seat_page
from games.presenters.previews import invitation_preview
from games.selectors.state import own_seat
from games.services import lobby, naming, seats
from games.services.groups import membership, next_game

from .arrival import is_known, seat_or_show
from .groups import link
from .table import at_table
from .visits import visit_of


def new_table(request: HttpRequest) -> HttpResponse:
    # The page asks again with these as they are typed, to be offered the tables that fit.
    typed = {name: request.GET[name] for name in OFFERS_FOLLOW if name in request.GET}
    form = NewTableForm(posted(request), initial=typed, known=is_known(request))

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

    return seat_or_show(request, form, open_table, "lobby/new.html", {"form": form})


def join(request: HttpRequest, key: str) -> HttpResponse:
    """Follow a group's link, or else an invitation that gives a seat in one game and no more."""
    if group := Group.objects.filter(link_key=key).first():
        return link.follow(request, group)
    game = Game.objects.filter(invite_key=key).exclude(group__link_is_open=False).first()
    if not game:
        raise Gone(_("This link no longer works. Members find the group under My games."))
    _refuse_removed(request, game)
    if _is_seated(request, game):
        return redirect(game)
    form = SitDownForm(posted(request), known=is_known(request))

    def sit_down(user: User) -> Game:
        lobby.sit_down(game, user, form.cleaned_data["randomness"], joins_group=False)
        return game

    context = {
        "form": form,
        "game": public_game(game),
        "page": join_page(game),
        "preview": invitation_preview(key),
    }
    return seat_or_show(request, form, sit_down, "lobby/join.html", context)


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    if taken := Seat.objects.filter(taken_with_key=key).first():
        if _is_seated(request, taken.game):
            return redirect(taken.game)
        raise Gone(_("This link has been used. If that was you, open your personal link."))
    seat = get_object_or_404(Seat.objects.select_related("game"), handover_key=key)
    _refuse_removed(request, seat.game)
    if request.method == "GET" and _is_seated(request, seat.game):
        raise Refused(_("One person can have only one seat at a table."))
    form = SitDownForm(posted(request), known=is_known(request))

    def take_over(user: User) -> Game:
        seats.take_over(seat, user)
        return seat.game

    context = {"form": form, "game": public_game(seat.game), "page": take_seat_page(seat)}
    return seat_or_show(request, form, take_over, "lobby/join.html", context)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    data = cleaned(PracticeForm(request.POST))
    table = data["table"]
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
    visit = visit_of(request, code, seated=True)
    game = visit.game
    randomness = cleaned(RematchForm(request.POST))["randomness"]
    if again := next_game.play_again(game, request.user, randomness):
        return redirect(again)
    if not (game.group and visit.member):
        return redirect(game)  # whose end says that the next has started
    messages.info(request, _("That game has started without you. You are in for the next."))
    return redirect(game.group)


def _is_seated(request: HttpRequest, game: Game) -> bool:
    return bool(request.user.pk and own_seat(game.code, request.user.pk))


def _refuse_removed(request: HttpRequest, game: Game) -> None:
    if isinstance(request.user, User):
        membership.refuse_removed(game.group, request.user)
