"""A group's options: the host's, and leaving."""

from typing import Any, assert_never

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.common import edits
from accounts.common.errors import Refused
from accounts.common.forms import cleaned
from accounts.common.http import SignedInRequest, ask_first
from accounts.models import User
from games.forms.groups import GroupOption, GroupOptionForm, GroupSettingsForm, SeasonForm
from games.models import Group, Member
from games.presenters.groups.options import options_page
from games.presenters.groups.seasons import last_day
from games.services.groups import departures, hand_overs, membership, options, seasons

from .pages import for_members, render_for_group, show_group

# These can't be undone with one tap, so a page asks first.
_ASKED_FIRST = {
    GroupOption.LEAVE,
    GroupOption.REMOVE,
    GroupOption.MAKE_HOST,
    GroupOption.RENEW_LINK,
    GroupOption.CLOSE_LINK,
}
_FINDS_ITS_MEMBER = {
    GroupOption.REMOVE: membership.member_numbered,
    GroupOption.MAKE_HOST: departures.possible_host,
}
# These are pressed on the group's own page, or change what it shows.
_LEAD_TO_THE_GROUP = {GroupOption.GRANT, GroupOption.REFUSE, GroupOption.RENEW_LINK}


@for_members
def manage(request: SignedInRequest, me: Member) -> HttpResponse:
    is_post = request.method == "POST"
    if not is_post and request.GET.get("do") not in _ASKED_FIRST:
        return _show(request, me)
    data = cleaned(GroupOptionForm(request.POST if is_post else request.GET))
    option = data["do"]
    try:
        if option in _ASKED_FIRST and not (is_post and data["sure"]):
            return _ask(request, me, data)
        messages.success(request, _carry_out(me.group, request.user, data))
    except Refused as refusal:
        if option in _LEAD_TO_THE_GROUP:
            return show_group(request, me, refusal)
        return _show(request, me, refusal, typed_url=data["url"])
    if option is GroupOption.LEAVE:
        return redirect("my_games")
    return redirect(me.group if option in _LEAD_TO_THE_GROUP or data["renew"] else request.path)


@require_POST
@for_members
def settings(request: SignedInRequest, me: Member) -> HttpResponse:
    membership.require_group_host(me.group, request.user)
    edit = edits.Edit(request.POST, edits.values_of(GroupSettingsForm(instance=me.group)))
    form = GroupSettingsForm(edit.data)
    if form.is_valid():
        changed = {name: form.cleaned_data[name] for name in edit.changed}
        options.change(me.group, request.user, changed)
        return edits.answer_saved(request, _path(me))
    if edits.is_autosave(request):
        return edits.answer_unsaved(edits.first_error(form))
    return _show(request, me, settings_form=form)


@require_POST
@for_members
def season_length(request: SignedInRequest, me: Member) -> HttpResponse:
    membership.require_group_host(me.group, request.user)
    form = SeasonForm(request.POST)
    if not form.is_valid():
        return _show(request, me, season_form=form)
    data = form.cleaned_data
    seasons.set_length(me.group, request.user, data["games"], data["last_day"])
    by_day = _("Saved. This season lasts until that day, and the number holds for later ones.")
    return edits.answer_saved(request, _path(me), data["last_day"] and by_day)


def _path(me: Member) -> str:
    return reverse("manage_group", args=[me.group.code])


def _show(
    request: SignedInRequest, me: Member, refusal: Refused | None = None, **typed: object
) -> HttpResponse:
    """Answer with the options, and with whatever was typed into a form that was refused."""
    stored = GroupSettingsForm(instance=me.group)
    day = last_day(me.group)
    length = {"games": me.group.season_games, "last_day": day and timezone.localdate(day)}
    context = {
        "page": options_page(me),
        "switches": edits.values_of(stored, ["opens_by_itself", "members_may_watch"]),
        "settings_form": stored,
        "season_form": SeasonForm(initial=length),
    }
    return render_for_group(request, "groups/options.html", me, refusal, **context | typed)


def _ask(request: SignedInRequest, me: Member, data: dict[str, Any]) -> HttpResponse:
    if data["do"] is not GroupOption.LEAVE:
        membership.require_group_host(me.group, request.user)
    context = {"option": data["do"]}
    if find := _FINDS_ITS_MEMBER.get(data["do"]):
        member = find(me.group, data["member"])
        context |= {"member": member.pk, "name": str(member)}
    if request.method == "POST":
        return ask_first(request, "do", "member")
    return render_for_group(request, "groups/confirm.html", me, **context)


def _carry_out(group: Group, me: User, data: dict[str, Any]) -> str:
    """Do what was asked, and say what was done."""
    option: GroupOption = data["do"]
    match option:
        case GroupOption.LEAVE:
            departures.leave(group, me)
            return _("You have left the group.")
        case GroupOption.REMOVE:
            return _remove(group, me, data["member"], renews=data["renew"])
        case GroupOption.LET_BACK_IN:
            member = departures.let_back_in(group, me, data["member"])
            return _("%(name)s can come back, if you send them the group’s link.") % {
                "name": member
            }
        case GroupOption.MAKE_HOST:
            member = departures.make_host(group, me, data["member"])
            return _("%(name)s is now the group’s host.") % {"name": member}
        case GroupOption.RENEW_LINK:
            options.renew_link(group, me)
            return _("The group has a new link, and the old one is dead.")
        case GroupOption.CLOSE_LINK:
            options.close_link(group, me)
            return _("The link is closed, so nobody new can join.")
        case GroupOption.SET_CHAT_HOOK:
            options.set_chat_hook(group, me, data["url"])
            return _("Saved. The chat has taken a test post.") if data["url"] else _("Saved.")
        case GroupOption.GRANT:
            member = hand_overs.grant(group, me, data["claim"])
            return _("%(name)s has their place back.") % {"name": member}
        case GroupOption.REFUSE:
            hand_overs.refuse(group, me, data["claim"])
            return _("The request is turned down.")
        case _:
            assert_never(option)


@transaction.atomic
def _remove(group: Group, me: User, member_pk: int, *, renews: bool) -> str:
    removed = _("%(name)s is removed.") % {"name": departures.remove(group, me, member_pk)}
    if not renews:
        return removed
    options.renew_link(group, me, with_other_links=True)
    return " ".join([removed, _("The group has a new link, and the old one is dead.")])
