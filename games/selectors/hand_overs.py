"""The hand-overs that wait for an answer, and those that can be undone."""

from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import Game, Group, HandOver, Member

from .groups import members_of


def asked() -> QuerySet[HandOver]:
    return HandOver.objects.filter(
        state=HandOver.State.ASKED,
        taker__isnull=False,
        asked_at__gt=timezone.now() - HandOver.ASKED_FOR,
    ).order_by("pk")


def to_be_answered_by(user: int) -> QuerySet[HandOver]:
    """The requests that this person can answer, by the rule of `vouchers_for`."""
    their_groups = Member.objects.filter(user=user, status=Member.Status.ACTIVE).values("group")
    is_for_the_hosts_place = Q(member__user=F("group__host"), group__in=their_groups)
    return asked().filter(Q(group__host=user) | is_for_the_hosts_place).exclude(taker=user)


def vouchers_for(member: Member, group: Group) -> set[int | None]:
    """Who can say that a browser is this member: the host, or for the host any other member."""
    if member.user_id == group.host_id:
        return set(members_of(group).values_list("user", flat=True))
    return {group.host_id}


def undoable(former: int | None = None) -> QuerySet[HandOver]:
    """The hand-overs that can still be undone, by `former` if given.

    A place can be taken back for a fixed time, and a seat for as long as its game runs.
    """
    is_place = Q(member__isnull=False, answered_at__gt=timezone.now() - HandOver.UNDOABLE_FOR)
    granted = HandOver.objects.filter(state=HandOver.State.GRANTED, former__isnull=False)
    granted = granted.filter(is_place | Q(game__status=Game.Status.RUNNING)).order_by("pk")
    return granted.filter(former=former) if former else granted


def undoable_in(group: Group, *, since: datetime) -> QuerySet[HandOver]:
    return undoable().filter(group=group, answered_at__gt=since)


def groups_to_undo_in(former: int) -> QuerySet[Group]:
    """The groups in which this person has lost a place or a seat that they can take back."""
    return Group.objects.filter(pk__in=undoable(former).values("group"))
