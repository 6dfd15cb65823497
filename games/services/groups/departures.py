"""Leaving a group, being removed from it, and passing its host's role on."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, Refused
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import Game, Group, HandOver, Link, Member
from games.notices import group_queue
from games.selectors import groups, hand_overs, links
from games.services.changes import changing_all
from games.services.checks import Actor
from games.services.table import seats

from . import membership


@transaction.atomic
def leave(group: Group, user: User) -> None:
    group = membership.hold_group(group)
    _depart(group, membership.require_member(group, user), Member.Status.OUTSIDE, user)


@transaction.atomic
def remove(group: Group, by: Actor, member_pk: int) -> Member:
    """Shut a person out of the group and its open games. Their results stay."""
    group = membership.hold_as_host(group, by)
    member = membership.member_numbered(group, member_pk)
    if member.user == by:
        raise Refused(_("You can’t remove yourself, but you can leave."))
    if member.status == Member.Status.REMOVED:
        raise AlreadySo
    _depart(group, member, Member.Status.REMOVED, by)
    group_queue.tell(group, [member.user_id], NoticeKind.SHUT_OUT)
    return member


@transaction.atomic
def let_back_in(group: Group, by: Actor, member_pk: int) -> Member:
    """Lift a removal, so that the link works for that person again."""
    group = membership.hold_as_host(group, by)
    member = membership.member_numbered(group, member_pk)
    if member.status != Member.Status.REMOVED:
        raise AlreadySo
    member.status = Member.Status.OUTSIDE
    member.save(update_fields=["status"])
    return member


@transaction.atomic
def make_host(group: Group, by: Actor, member_pk: int) -> Member:
    group = membership.hold_as_host(group, by)
    member = possible_host(group, member_pk)
    if member.user_id == group.host_id:
        raise AlreadySo
    _set_host(group, member)
    _withdraw_links_to_places(group)
    return member


def possible_host(group: Group, member_pk: int) -> Member:
    member = membership.member_numbered(group, member_pk)
    if not member.is_active:
        raise Refused(_("Only a member of the group can be its host."))
    return member


def step_out(group: Group, member: Member, status: Member.Status) -> None:
    """Take a member out of a locked group. The caller deals with their seats in its games."""
    member.status = status
    member.wish = Member.Wish.ASK
    member.since = timezone.now()
    member.save(update_fields=["status", "wish", "since"])
    involving = Q(member=member) | Q(taker=member.user_id or 0)
    hand_overs.asked().filter(involving, group=group).update(state=HandOver.State.REFUSED)
    if group.host_id == member.user_id:
        _set_host(group, groups.members_of(group).first())


def _depart(group: Group, member: Member, status: Member.Status, by: Actor) -> None:
    was_host = group.host_id == member.user_id
    step_out(group, member, status)
    theirs = Link.objects.filter(game__group=group, game__host=member.user).working()
    screens = links.sharing_keys_with(theirs.filter(purpose=Link.Purpose.SCREEN))
    shown = set(screens.values_list("game", flat=True))
    with changing_all(groups.open_game_ids(group) | shown) as games:
        screens.withdraw()
        if was_host:
            _withdraw_links_to_places(group)
        for game in games:
            if game.is_open:
                _leave_game(group, game, member, by)


def _leave_game(group: Group, game: Game, member: Member, by: Actor) -> None:
    """Give up the member's seat in a locked game.

    If they are its host, also withdraw its seat links and remove any webhook of the game's own.
    """
    if game.host_id == member.user_id:
        links.of(game, Link.Purpose.SEAT).withdraw()
        if game.chat_hook and game.chat_hook != group.chat_hook:
            game.chat_hook.delete()
            game.chat_hook = group.chat_hook
    if seat := game.seats.filter(user=member.user).first():
        seats.vacate(game, seat, by)


def _withdraw_links_to_places(group: Group) -> None:
    """End the links that give a whole place, since they rest on the former host's word."""
    links.to_seats_in(group).filter(member__isnull=False).withdraw()


def _set_host(group: Group, member: Member | None) -> None:
    """Make the member the group's host, and tell them.

    If nobody is left to be host, close the link, or a stranger could take the group over.
    """
    group.host_id = member.user_id if member else None
    group.link_is_open &= bool(member)
    group.save(update_fields=["host", "link_is_open"])
    group_queue.tell(group, [group.host_id], NoticeKind.GROUP_HOST)
