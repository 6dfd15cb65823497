"""Hand-overs that wait for an answer or can be undone, and what a guest can bring along."""

from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Announcement, Game, Group, HandOver, Member, Seat

from .groups import people_in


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
        return set(people_in(group))
    return {group.host_id}


def vouched_for_by(me: Member) -> list[int]:
    """The people for whom this member can say so, by the rule of `vouchers_for`."""
    host = me.group.host_id
    return people_in(me.group) if me.user_id == host else list(filter(None, [host]))


def latest_request_for_each(group: int | None) -> dict[int | None, int]:
    """The id of the latest request that each person can answer in a group, by their own id."""
    return {
        voucher: request.pk
        for request in (asked().filter(group=group) if group else ())
        if request.member
        for voucher in vouchers_for(request.member, request.group)
    }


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


def undoable_places_of(user: User) -> QuerySet[HandOver]:
    """The hand-overs that can be undone of places that this person has, or has lost."""
    return undoable().filter(Q(member__user=user) | Q(member__isnull=False, former=user))


def seat_of_place(game: Game, holder: User | None, undone: HandOver | None) -> Seat | None:
    """Find the seat in an open game that goes with a place, which `holder` has now.

    When a hand-over is undone, a seat that the holder got as a substitute stays theirs, and one
    that they have given up to a bot goes back to the place's owner.
    """
    seat = game.seats.filter(user=holder).first() if holder else None
    if not undone:
        return seat
    as_substitute = HandOver.objects.filter(
        game=game, taker=holder or 0, state=HandOver.State.GRANTED, pk__lt=undone.pk
    )
    if seat and not as_substitute.exists():
        return seat
    lost = game.announcements.filter(former=undone.former_id, made_at__gte=undone.answered_at)
    return game.seats.exclude(bot="").filter(number__in=lost.values("seat")).first()


def seats_that_stay(guest: User, user: User) -> QuerySet[Seat]:
    """The guest's seats that can't move to the person, who has or had another seat in that game."""
    has_seat = Exists(Seat.objects.filter(game=OuterRef("game"), user=user))
    # An admin who has revealed a table is a former occupant of no seat.
    elsewhere = Q(seat=None) | ~Q(seat=OuterRef("number"))
    saw_another = Exists(Announcement.objects.filter(elsewhere, game=OuterRef("game"), former=user))
    return guest.seats.filter(has_seat | saw_another & Q(game__status=Game.Status.RUNNING))


def has_anything_to_bring(guest: User) -> bool:
    return guest.seats.exists() or guest.memberships.exists() or undoable(guest.pk).exists()
