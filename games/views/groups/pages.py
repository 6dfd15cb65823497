"""A group's page, its seasons and its next game, which are only for its members."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.common.errors import NotAllowed, Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from games.forms.groups import DealForm, WishForm
from games.models import Game, HandOver, Member
from games.presenters.groups.page import group_page, public_group
from games.presenters.groups.seasons import all_seasons, season_page
from games.selectors import hand_overs
from games.services.groups import next_game
from games.views.streams import live_list


@require_safe
@login_required
@live_list
def group(request: SignedInRequest, group_code: str) -> HttpResponse:
    if me := _place_in(request, group_code):
        return show_group(request, me)
    if hand_overs.undoable(request.user.pk).filter(group__code=group_code).exists():
        return redirect("my_games")  # which offers to undo it
    if HandOver.objects.filter(group__code=group_code, taker=request.user).exclude(number=None):
        return redirect("claim", group_code)
    raise Http404


@require_safe
@login_required
def group_of_game(request: SignedInRequest, code: str) -> HttpResponse:
    """Lead from a table to its group, which saves the table a query."""
    games = Game.objects.filter(group__members__user=request.user).select_related("group")
    game = get_object_or_404(games, code=code)
    assert game.group
    if not _place_in(request, game.group.code):
        raise NotAllowed(_("You are not in this group."))
    return redirect(game.group)


def for_members(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the reader's place in the group. To a stranger, a group looks like none."""

    @login_required
    @wraps(view)
    def let_in(request: SignedInRequest, group_code: str, **route: int) -> HttpResponse:
        if not (me := _place_in(request, group_code)):
            raise Http404
        return view(request, me, **route)

    return let_in


@require_safe
@for_members
def seasons(request: SignedInRequest, me: Member) -> HttpResponse:
    page = all_seasons(me.group, request.GET.get("page"))
    return render_for_group(request, "groups/seasons.html", me, page=page)


@require_safe
@for_members
def season(request: SignedInRequest, me: Member, number: int) -> HttpResponse:
    page = season_page(get_object_or_404(me.group.seasons, number=number), me)
    return render_for_group(request, "groups/season.html", me, page=page)


@require_POST
@for_members
def deal(request: SignedInRequest, me: Member) -> HttpResponse:
    try:
        data = cleaned(DealForm(request.POST))
        game = next_game.deal(me.group, request.user, data["randomness"], data["after"])
    except Refused as refusal:
        return show_group(request, me, refusal)
    if not game:
        messages.info(request, _("That game has started without you. You are in for the next."))
    return redirect(game or me.group)


@require_POST
@for_members
def wish(request: SignedInRequest, me: Member) -> HttpResponse:
    data = cleaned(WishForm(request.POST))
    game = next_game.set_wish(me.group, request.user, data["wish"], data["randomness"])
    return redirect(game or me.group)


def show_group(
    request: SignedInRequest, me: Member, refusal: Refused | None = None
) -> HttpResponse:
    return render_for_group(request, "groups/page.html", me, refusal, page=group_page(me))


def render_for_group(
    request: SignedInRequest,
    template: str,
    me: Member,
    refusal: Refused | None = None,
    **context: object,
) -> HttpResponse:
    """Answer with one of a group's pages, whose template gets `group` too."""
    context |= {"group": public_group(me.group), "problem": refusal}
    return render(request, template, context, status=refusal.status if refusal else 200)


def _place_in(request: SignedInRequest, group_code: str) -> Member | None:
    places = request.user.memberships.select_related("group__chat_hook")
    member = places.filter(group__code=group_code).first()
    if member and member.status == Member.Status.REMOVED:
        raise NotAllowed(_("The host has removed you from this group."))
    return member if member and member.is_active else None
