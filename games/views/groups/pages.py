"""A group's page and its seasons, which only its members see."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.common import edits
from accounts.common.errors import NotAllowed, Refused
from accounts.common.http import SignedInRequest
from games.forms.groups import GroupSettingsForm, SeasonForm
from games.models import Game, HandOver, Member
from games.presenters.groups.page import group_page, public_group
from games.presenters.groups.seasons import all_seasons, last_day, season_page
from games.selectors import hand_overs
from games.views.live_lists import live_list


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


@require_safe
@login_required
def seasons(request: SignedInRequest, group_code: str) -> HttpResponse:
    me = member_of(request, group_code)
    page = all_seasons(me.group, request.GET.get("page"))
    return render(request, "groups/seasons.html", {"group": public_group(me.group), "page": page})


@require_safe
@login_required
def season(request: SignedInRequest, group_code: str, number: int) -> HttpResponse:
    me = member_of(request, group_code)
    page = season_page(get_object_or_404(me.group.seasons, number=number), me)
    return render(request, "groups/season.html", {"group": public_group(me.group), "page": page})


def member_of(request: SignedInRequest, group_code: str) -> Member:
    """The reader's place in a group. To a stranger, a group looks the same as none."""
    if not (me := _place_in(request, group_code)):
        raise Http404
    return me


def show_group(
    request: SignedInRequest,
    me: Member,
    refusal: Refused | None = None,
    *,
    settings_form: forms.BaseForm | None = None,
    season_form: forms.BaseForm | None = None,
    typed_url: str = "",
) -> HttpResponse:
    """Answer with the group's page, with whatever was typed into a form that was refused."""
    group = me.group
    context = {
        "group": public_group(group),
        "page": group_page(me),
        "problem": refusal,
        "typed_url": typed_url,
    }
    if me.user_id == group.host_id:
        stored = GroupSettingsForm(instance=group)
        day = last_day(group)
        length = {"games": group.season_games, "last_day": day and timezone.localdate(day)}
        context |= {
            "switches": edits.values_of(stored, ["opens_by_itself", "members_may_watch"]),
            "settings_form": settings_form or stored,
            "season_form": season_form or SeasonForm(initial=length),
        }
    return render(request, "groups/page.html", context, status=refusal.status if refusal else 200)


def _place_in(request: SignedInRequest, group_code: str) -> Member | None:
    places = request.user.memberships.select_related("group__chat_hook")
    member = places.filter(group__code=group_code).first()
    if member and member.status == Member.Status.REMOVED:
        raise NotAllowed(_("The host has removed you from this group."))
    return member if member and member.is_active else None
