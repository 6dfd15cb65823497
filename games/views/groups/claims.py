"""A hand-over, as the browser that asks for it sees it, and the one that it was taken from."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.common.http import SignedInRequest, is_htmx
from games.models import Claim, Group
from games.presenters.group import public_group
from games.selectors import groups
from games.services.groups import claims, membership


@require_safe
@login_required
def claim(request: SignedInRequest, group_code: str) -> HttpResponse:
    """Show how my claim stands. The page asks again until it is answered."""
    group = get_object_or_404(Group, code=group_code)
    mine = Claim.objects.filter(member__group=group, claimant=request.user)
    if not (latest := mine.select_related("member").order_by("pk").last()):
        raise Http404
    membership.refuse_removed(group, request.user)
    is_waiting = groups.open_claims(group).filter(pk=latest.pk).exists()
    if is_htmx(request):
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if latest.member.user == request.user:
        messages.success(request, _("You have your place back."))
        seated = groups.open_games(group).filter(seats__user=request.user).first()
        return redirect(seated or group)
    context = {
        "group": public_group(group),
        "name": str(latest.member),
        "host": str(group.members.filter(user=group.host_id).first() or ""),
        "number": latest.number,
        "is_waiting": is_waiting,
        "is_undone": latest.state == Claim.State.UNDONE,
    }
    return render(request, "group/claim.html", context)


@require_POST
@login_required
def undo(request: SignedInRequest, group_code: str) -> HttpResponse:
    group = get_object_or_404(Group, code=group_code)
    if not Claim.objects.filter(member__group=group, former=request.user).exists():
        raise Http404
    claims.undo(group, request.user)
    messages.success(request, _("You have your place back."))
    return redirect(group)
