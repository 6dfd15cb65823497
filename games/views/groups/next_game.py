"""Dealing a group's next game, and saying that I am in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest
from games.forms.groups import DealForm, WishForm
from games.services.groups import next_game

from .pages import member_of, show_group


@require_POST
@login_required
def deal(request: SignedInRequest, group_code: str) -> HttpResponse:
    me = member_of(request, group_code)
    try:
        data = cleaned(DealForm(request.POST))
        game = next_game.deal(me.group, request.user, data["randomness"], data["after"])
    except Refused as refusal:
        return show_group(request, me, refusal)
    if not game:
        messages.info(request, _("That game has started without you. You are in for the next."))
    return redirect(game or me.group)


@require_POST
@login_required
def wish(request: SignedInRequest, group_code: str) -> HttpResponse:
    me = member_of(request, group_code)
    data = cleaned(WishForm(request.POST))
    game = next_game.set_wish(me.group, request.user, data["wish"], data["randomness"])
    return redirect(game or me.group)
