"""The ways back to my place from a browser that does not know me: a code, a mail, or a request."""

from contextlib import suppress

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from accounts import guests, sessions
from accounts.common import limits
from accounts.common.errors import BadInput, Refused
from accounts.common.http import local_path, posted
from accounts.common.text import look_alike
from accounts.delivery.letters import on_its_way
from accounts.forms import AddressForm, CodeForm
from accounts.models import NAME_LENGTH
from games.models import Group, Member
from games.presenters.groups.link import KnownName, link_page
from games.selectors import groups
from games.services.access import access_invitation
from games.services.groups import hand_overs
from games.views.lobby.arrival import reader_or_new_guest

REQUESTS = limits.Limit("claims", 20, limits.HOUR)  # a network


def been_here(request: HttpRequest, key: str) -> HttpResponse:
    """List a group's members for somebody who has its link, so that they can pick themselves."""
    link = access_invitation(key, request.user.pk)
    if not link.group:
        raise Http404
    page = link_page(link, link.group, is_member=False)
    return render(request, "groups/been_here.html", {"page": page})


def prove(request: HttpRequest, key: str, member: int) -> HttpResponse:
    """Let a visitor who has the group's link prove that they are this member."""
    if not (group := access_invitation(key, request.user.pk).group):
        raise Http404
    chosen = get_object_or_404(groups.members_of(group), pk=member)
    link = reverse("join", args=[key])
    if chosen.user == request.user:
        return redirect(link)
    return _offer_ways(request, link, group, chosen)


def way_back(request: HttpRequest) -> HttpResponse:
    """The same ways, for a visitor who has only a table's or a group's own address.

    That is posted in chats, so the page shows no name, and is the same whether or not it exists.
    """
    page = local_path(request.GET.get("next", ""), "/")
    return _offer_ways(request, page, _group_behind(page), None)


def _offer_ways(
    request: HttpRequest, page: str, group: Group | None, chosen: Member | None
) -> HttpResponse:
    is_asking = "claim" in request.POST
    form = AddressForm(None if is_asking else posted(request))
    problem = None
    try:
        if is_asking:
            return _ask_for(request, chosen or _member_named(request, group))
        if form.is_valid():
            limits.CODE_TRIES.spend(limits.network_of(request))
            members = groups.people_in(group) if group else []
            guests.mail_links(form.cleaned_data["email"], members, page)
            sent = _("If a member has confirmed that address, a link is on its way to it.")
            messages.success(request, on_its_way(sent))
            return redirect(request.get_full_path())
    except Refused as refusal:
        problem = refusal
    context = {
        "member": KnownName(chosen.pk, str(chosen)) if chosen else None,
        "is_host": bool(chosen and chosen.user_id == chosen.group.host_id),
        "is_asking": is_asking,
        "link": page,
        "code_path": reverse("enter_code", query={"next": page}),
        "address_form": form,
        "code_form": CodeForm(),
        "problem": problem,
    }
    return render(request, "groups/prove.html", context, status=problem.status if problem else 200)


def _group_behind(page: str) -> Group | None:
    with suppress(Resolver404):
        route = resolve(page).kwargs
        if "group_code" in route:
            return Group.objects.filter(code=route["group_code"]).first()
        if "code" in route:
            return Group.objects.filter(games__code=route["code"]).first()
    return None


def _member_named(request: HttpRequest, group: Group | None) -> Member:
    limits.CODE_TRIES.spend(limits.network_of(request))
    typed = request.POST.get("name", "").strip()[: 2 * NAME_LENGTH]
    # A closed link takes no requests from strangers, and so neither does this page.
    is_open = group and (group.link_is_open or groups.active_member(group.pk, request.user.pk))
    for member in groups.members_of(group) if group and is_open else []:
        if look_alike(str(member), typed):
            return member
    raise BadInput(_("Nobody plays here under that name. Type it as the others see it."))


def _ask_for(request: HttpRequest, member: Member) -> HttpResponse:
    with transaction.atomic():
        taker = reader_or_new_guest(request, member.name[:NAME_LENGTH])
        REQUESTS.spend(limits.network_of(request))
        hand_overs.ask(member.group, member.pk, taker)
    sessions.sign_in(request, taker, by_link=True)
    return redirect("claim", member.group.code)
