"""A group's link, which leads each reader to their own place."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import guests, sessions
from accounts.common import limits
from accounts.common.errors import Refused
from accounts.common.http import posted
from accounts.delivery.letters import on_its_way
from accounts.forms import AddressForm, CodeForm
from accounts.models import NAME_LENGTH, User
from games.forms.groups import JoinForm
from games.models import Game, Group, Link, Member
from games.presenters.groups.link import KnownName, link_page
from games.presenters.groups.page import public_group
from games.selectors import groups, hand_overs, my_games
from games.services.access import access_invitation
from games.services.groups import hand_overs as handing_over
from games.services.groups import next_game
from games.views.lobby.arrival import is_known, reader_or_new_guest, seat_or_show

REQUESTS = limits.Limit("claims", 20, limits.HOUR)  # a network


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
    context: dict[str, object] = {"form": form, "page": page, "game": page.lobby}
    if request.user.pk and hand_overs.undoable(request.user.pk).filter(group=group).exists():
        context["handed_over"] = public_group(group)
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


def prove(request: HttpRequest, key: str, member: int) -> HttpResponse:
    """Let a visitor prove that they are this member: by mail, by a code, or by a hand-over."""
    if not (group := access_invitation(key, request.user.pk).group):
        raise Http404
    chosen = get_object_or_404(groups.members_of(group), pk=member)
    link = reverse("join", args=[key])
    if chosen.user == request.user:
        return redirect(link)
    is_asking = "claim" in request.POST
    form = AddressForm(None if is_asking else posted(request))
    problem = None
    try:
        if is_asking:
            return _ask_for(request, chosen)
        if form.is_valid():
            limits.CODE_TRIES.spend(limits.network_of(request))
            guests.mail_links(form.cleaned_data["email"], groups.people_in(group), link)
            sent = _("If a member has confirmed that address, a link is on its way to it.")
            messages.success(request, on_its_way(sent))
            return redirect(request.path)
    except Refused as refusal:
        problem = refusal
    context = {
        "member": KnownName(chosen.pk, str(chosen)),
        "is_host": chosen.user_id == group.host_id,
        "link": link,
        "code_path": reverse("enter_code", query={"next": link}),
        "address_form": form,
        "code_form": CodeForm(),
        "problem": problem,
    }
    return render(request, "groups/prove.html", context, status=problem.status if problem else 200)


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


def _ask_for(request: HttpRequest, member: Member) -> HttpResponse:
    with transaction.atomic():
        taker = reader_or_new_guest(request, member.name[:NAME_LENGTH])
        REQUESTS.spend(limits.network_of(request))
        handing_over.ask(member.group, member.pk, taker)
    sessions.sign_in(request, taker, by_link=True)
    return redirect("claim", member.group.code)
