"""A group's link, which leads each reader to their own place."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.http import posted
from accounts.models import User
from games.forms.groups import JoinForm
from games.models import Game, Group, Link, Member
from games.presenters.groups.link import link_page
from games.presenters.groups.page import public_group
from games.presenters.previews import invitation_preview
from games.selectors import groups, hand_overs, my_games
from games.services.groups import membership, next_game
from games.views.lobby.arrival import is_known, seat_or_show


def follow(request: HttpRequest, link: Link) -> HttpResponse:
    """Take a member to the current game, and offer anybody else a seat, now or in the next."""
    group = link.group
    assert group
    member = groups.active_member(group.pk, request.user.pk)
    if not member and request.method == "GET" and _has_asked(request, group):
        return redirect("claim", group.code)
    if member and (place := _current_place(member, is_asking=request.method == "POST")):
        return redirect(place)
    page = link_page(link, group, is_member=bool(member))
    form = JoinForm(posted(request), known=is_known(request))
    context: dict[str, object] = {
        "form": form,
        "page": page,
        "game": page.lobby,
        "preview": invitation_preview(link),
    }
    if request.user.pk and hand_overs.undoable(request.user.pk).filter(group=group).exists():
        context["handed_over"] = public_group(group)
    if not member and request.method == "GET":
        try:
            membership.refuse_if_full(group)
        except Refused as refusal:
            context["problem"] = refusal  # the page stays, since a member may need its way back
    if form.is_valid() and form.cleaned_data["ask_first"] and not member:
        name = form.cleaned_data.get("name") or str(request.user)
        if namesake := page.namesake_of(name):
            return render(request, "groups/link.html", context | {"namesake": namesake})

    def join(user: User) -> Game | Group:
        if game := next_game.join(link, user, form.cleaned_data["randomness"]):
            return game
        messages.success(request, _("You are in the group, and have a place in its next game."))
        return group

    return seat_or_show(request, form, join, "groups/link.html", context)


def _has_asked(request: HttpRequest, group: Group) -> bool:
    return hand_overs.asked().filter(group=group, taker=request.user.pk or 0).exists()


def _current_place(member: Member, *, is_asking: bool) -> Game | Group | None:
    """Where a member belongs now. None if there is a seat to offer them."""
    assert member.user_id
    group = member.group
    games = list(groups.open_games(group))
    seated = list(groups.open_games(group).filter(seats__user=member.user_id))
    awaiting = my_games.awaiting_games(member.user_id)
    urgent = next((game for game in seated if game.pk in awaiting), None)
    if urgent and not is_asking:
        return urgent
    if any(game.in_lobby and game not in seated for game in games):
        return None if group.link_is_open else group
    watchable = [game for game in games if groups.may_watch(member, game)]
    return (seated or watchable)[-1] if seated or watchable else group
