"""The page with a group's members and its host's options."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Destination
from games.models import Member
from games.presenters.paths import way_back_path
from games.selectors.groups import chat_hook_of


class ChatHook(NamedTuple):
    service: str
    problem: str


class MemberRow(NamedTuple):
    pk: int
    name: str
    is_me: bool
    tags: list[str]


class GroupOptionsPage(NamedTuple):
    is_host: bool
    members: list[MemberRow]  # for the host, also those who are out
    has_removed: bool
    link_is_open: bool
    way_back: str
    chat_hook: ChatHook | None


def options_page(me: Member) -> GroupOptionsPage:
    group = me.group
    is_host = me.user_id == group.host_id
    shown = [one for one in group.members.exclude(user=None) if one.is_active or is_host]
    shown.sort(key=lambda member: not member.is_active)
    return GroupOptionsPage(
        is_host=is_host,
        members=[MemberRow(one.pk, str(one), one == me, _tags(one, me)) for one in shown],
        has_removed=any(one.status == Member.Status.REMOVED for one in shown),
        link_is_open=group.link_is_open,
        way_back=way_back_path(group),
        chat_hook=chat_hook(chat_hook_of(group)),
    )


def chat_hook(hook: Destination | None) -> ChatHook | None:
    return ChatHook(hook.get_channel_display(), hook.problem or hook.refusal) if hook else None


def _tags(member: Member, me: Member) -> list[str]:
    if not member.is_active:
        return [_("removed") if member.status == Member.Status.REMOVED else _("not in the group")]
    tags = [_("you")] if member == me else []
    return [*tags, _("host")] if member.user_id == me.group.host_id else tags
