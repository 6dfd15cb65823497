"""The pages of a hand-over: waiting for the answer to a request, and undoing one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.common.errors import AlreadySo
from accounts.common.http import SignedInRequest, is_htmx
from games.models import Group, HandOver
from games.presenters.groups.page import public_group
from games.selectors import groups, hand_overs
from games.services.checks import refuse_removed
from games.services.groups.hand_overs import undo as undo_hand_over
from games.services.groups.hand_overs import withdraw_request


@require_safe
@login_required
def asked(request: SignedInRequest, group_code: str) -> HttpResponse:
    """Show how my request for a place stands. The page asks again until it is answered."""
    group = get_object_or_404(Group, code=group_code)
    mine = group.hand_overs.filter(taker=request.user, number__isnull=False)
    if not (latest := mine.select_related("member").order_by("pk").last()):
        raise Http404
    refuse_removed(group.pk, request.user.pk)
    assert latest.member
    is_waiting = hand_overs.asked().filter(pk=latest.pk).exists()
    if is_htmx(request):
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if latest.member.user == request.user:
        return _back_in(request, group)
    host = group.members.filter(user=group.host_id).first()
    is_hosts_place = latest.member == host
    context = {
        "group": public_group(group),
        "name": str(latest.member),
        "host": "" if is_hosts_place else str(host or ""),
        "number": latest.number,
        "is_waiting": is_waiting,
        "is_undone": latest.state == HandOver.State.UNDONE,
    }
    return render(request, "groups/asked.html", context)


@require_POST
@login_required
def withdraw(request: SignedInRequest, group_code: str) -> HttpResponse:
    """Take my request back, as when I have tapped the wrong name."""
    group = get_object_or_404(Group, code=group_code)
    if not group.hand_overs.filter(taker=request.user, number__isnull=False).exists():
        raise Http404
    try:
        withdraw_request(group, request.user)
    except AlreadySo:  # it has been answered, and that page says how
        return redirect("claim", group.code)
    messages.success(
        request, _("Your request is withdrawn. The group’s link lets you join as yourself.")
    )
    return redirect("my_games")


@require_POST
@login_required
def undo(request: SignedInRequest, group_code: str) -> HttpResponse:
    group = get_object_or_404(Group, code=group_code)
    if not group.hand_overs.filter(former=request.user).exists():
        raise Http404
    undo_hand_over(group, request.user)
    return _back_in(request, group)


def _back_in(request: SignedInRequest, group: Group) -> HttpResponse:
    messages.success(request, _("You have your place back."))
    return redirect(groups.open_games(group).filter(seats__user=request.user).first() or group)
