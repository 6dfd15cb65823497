"""The admin's pages for groups. They go by the rights to view and to manage games."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from accounts.common.admin import GuardedAdmin, confirmed_action
from accounts.common.errors import AlreadySo, Refused
from accounts.common.forms import LineField
from accounts.common.text import as_typed
from games.models import TITLE_LENGTH, Game, Group, Member
from games.selectors.groups import chat_hook_of
from games.services.checks import ADMIN
from games.services.groups import departures, options


class NameForm(forms.Form):
    name = LineField(max_length=TITLE_LENGTH)


class MemberForm(forms.Form):
    member = LineField(help_text="Their name, as the group's page here has it.")


@confirmed_action("Rename", NameForm)
def rename(request: HttpRequest, group: Group, name: str) -> None:
    if name == group.name:
        raise AlreadySo
    options.change(group, ADMIN, {"name": name})


@confirmed_action("Make a new link, which its members can see")
def renew_link(request: HttpRequest, group: Group) -> None:
    options.renew_link(group, ADMIN)


@confirmed_action("Close the link")
def close_link(request: HttpRequest, group: Group) -> None:
    options.close_link(group, ADMIN)


@confirmed_action("Stop its posts to Discord or Slack")
def stop_chat_hook(request: HttpRequest, group: Group) -> None:
    if not chat_hook_of(group):
        raise AlreadySo
    options.store_chat_hook(group, ADMIN, "")


@confirmed_action("Make a member its host", MemberForm)
def make_host(request: HttpRequest, group: Group, member: str) -> None:
    departures.make_host(group, ADMIN, _member_called(group, member).pk)


@confirmed_action("Remove a member", MemberForm)
def remove_member(request: HttpRequest, group: Group, member: str) -> None:
    departures.remove(group, ADMIN, _member_called(group, member).pk)


@confirmed_action("Let a removed person use the link again", MemberForm)
def let_back_in(request: HttpRequest, group: Group, member: str) -> None:
    departures.let_back_in(group, ADMIN, _member_called(group, member).pk)


def _member_called(group: Group, typed: str) -> Member:
    members = list(group.members.filter(user__isnull=False))
    for member in members:
        if as_typed(member.name) == as_typed(typed):
            return member
    raise Refused(f"There is no such member. They are: {', '.join(map(str, members))}.")


@admin.register(Group)
class GroupAdmin(GuardedAdmin):
    """The page for groups. It never shows the link, which would let an admin join."""

    list_display = ["name", "host", "member_count", "games", "link_is_open", "created_at"]
    list_filter = ["link_is_open", "created_at"]
    allowed_lookups = frozenset({"link_is_open__exact", "created_at__gte", "created_at__lt"})
    list_select_related = ["host"]
    search_fields = ["name", "code", "members__name"]
    fields = [
        *("name", "host", "language", "link_is_open", "members_may_watch", "opens_by_itself"),
        *("season_games", "season_ends_at", "created_at", "games", "member_list"),
    ]
    actions = [
        rename,
        renew_link,
        close_link,
        stop_chat_hook,
        make_host,
        remove_member,
        let_back_in,
    ]
    view_on_site = False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_game")

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.manage_game")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        last = Game.objects.filter(group=OuterRef("pk")).order_by("-number").values("number")[:1]
        active = Count("members", filter=Q(members__status=Member.Status.ACTIVE), distinct=True)
        return super().get_queryset(request).annotate(active=active, last_game=Subquery(last))

    @admin.display(description="members", ordering="active")
    def member_count(self, group: Any) -> int:
        return group.active

    @admin.display(ordering="last_game")
    def games(self, group: Any) -> str:
        listing = reverse("admin:games_game_changelist")
        return format_html('<a href="{}?group={}">{}</a>', listing, group.pk, group.last_game)

    @admin.display(description="members")
    def member_list(self, group: Group) -> str:
        return render_to_string("admin/group_members.html", {"members": group.members.all()})
