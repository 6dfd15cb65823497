"""Getting to a table: opening one, and sitting down at one."""

from io import BytesIO

import segno
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests, sessions
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, posted
from accounts.forms import LookForm
from accounts.models import User
from games.forms.lobby import (
    OFFERS_FOLLOW,
    NewTableForm,
    PracticeForm,
    RematchForm,
    SitDownForm,
    UnseatForm,
)
from games.models import Game, Pace, Terms
from games.presenters.game import PublicGame
from games.presenters.groups.page import latest_groups
from games.presenters.lobby.page import join_page, take_seat_page
from games.presenters.previews import invitation_preview
from games.selectors.state import own_seat
from games.services.access import access_invitation, access_seat
from games.services.checks import require_friend
from games.services.groups import hand_overs, next_game
from games.services.lobby import looks, naming, tables
from games.views.context import reader_of
from games.views.groups import link as group_link
from games.views.table.page import at_table
from games.views.visits import visit_of

from .arrival import is_known, seat_or_show


def new_table(request: HttpRequest) -> HttpResponse:
    require_friend(reader_of(request))
    # The page asks again with these as they are typed, to be offered the tables that fit.
    typed = {name: request.GET[name] for name in OFFERS_FOLLOW if name in request.GET}
    form = NewTableForm(posted(request), initial=typed, known=is_known(request))

    def open_table(host: User) -> Game:
        data = form.cleaned_data
        return tables.open_table(
            host,
            data["title"] or naming.default_title(host.name),
            data["terms"],
            bots=data["terms"].table.seats - data["players"] if data["players"] else 0,
            grows=not data["players"],
            contribution=data["randomness"],
        )

    context = {"form": form, "my_groups": latest_groups(reader_of(request))}
    return seat_or_show(request, form, open_table, "lobby/new.html", context)


def join(request: HttpRequest, key: str) -> HttpResponse:
    """Follow a group's link, or else an invitation that gives a seat in one game and no more."""
    link = access_invitation(key, request.user.pk)
    if not (game := link.game):
        return group_link.follow(request, link)
    if _is_seated(request, game):
        return redirect(game)
    form = SitDownForm(posted(request), known=is_known(request))

    def sit_down(user: User) -> Game:
        tables.sit_down(game, user, form.cleaned_data["randomness"], joins_group=False)
        return game

    context = {
        "form": form,
        "game": PublicGame(game),
        "page": join_page(game),
        "preview": invitation_preview(link),
    }
    return seat_or_show(request, form, sit_down, "lobby/join.html", context)


def take_seat(request: HttpRequest, key: str) -> HttpResponse:
    link = access_seat(key, request.user.pk)
    game = link.game
    assert game
    if not link.works:
        return redirect(game)
    if request.method == "GET" and _is_seated(request, game):
        raise Refused(_("One person can have only one seat at a table."))
    seat = game.seats.get(number=link.seat or 0)
    name = {"name": seat.name} if link.member_id else {}
    form = SitDownForm(posted(request), initial=name, known=is_known(request))

    def take_over(user: User) -> Game:
        hand_overs.take_seat(link, user)
        if link.member_id:
            messages.success(request, _("You have your place back."))
        return game

    page = take_seat_page(seat, is_mine=bool(link.member_id))
    context = {"form": form, "game": PublicGame(game), "page": page}
    return seat_or_show(request, form, take_over, "lobby/join.html", context)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    require_friend(reader_of(request))
    data = cleaned(PracticeForm(request.POST))
    table = data["table"]
    with transaction.atomic():
        user = reader_of(request) or guests.new_guest(request, guests.placeholder_name())
        game = tables.open_table(
            user,
            _("Practice game"),
            Terms(table, pace=Pace.NO_LIMIT, bot_level=data["bot"]),
            bots=table.seats - 1,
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
def look(request: SignedInRequest, game: Game) -> None:
    looks.choose(game, request.user, **cleaned(LookForm(request.POST)))


@at_table
def remove_from_lobby(request: SignedInRequest, game: Game) -> None:
    tables.remove(game, request.user, cleaned(UnseatForm(request.POST))["seat"])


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
