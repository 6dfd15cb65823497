"""Handing a member's place, and their seats, to a browser that can prove nothing."""

import secrets
from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Refused, TooOften
from accounts.common.limits import DAY, Limit
from accounts.common.locks import hold_person
from accounts.delivery.kinds import NoticeKind
from accounts.models import User
from games.models import Claim, Game, Group, Member
from games.notices import group_queue
from games.selectors import groups
from games.services import naming, seats
from games.services.changes import changing_all

from . import membership, merging

MOST_FOR_A_MEMBER = 3
MOST_FOR_A_GROUP = 20
# The group's page and the table show every claim, so a notice can be spared.
NOTICES = Limit("claim notices", 5, DAY)  # a host


@transaction.atomic
def ask(group: Group, member_pk: int, claimant: User) -> Claim:
    """Ask the host for a member's place. The member hears nothing unless it is granted."""
    claimant = hold_person(claimant)
    group = membership.hold_group(group)
    member = membership.member_numbered(group, member_pk)
    _check_claimant(group, member, claimant)
    waiting = groups.open_claims(group)
    if earlier := waiting.filter(member=member, claimant=claimant).first():
        return earlier
    waiting.filter(claimant=claimant).delete()
    if (
        waiting.filter(member=member).count() >= MOST_FOR_A_MEMBER
        or waiting.count() >= MOST_FOR_A_GROUP
    ):
        raise TooOften(_("The host has too many requests to answer. Ask them to do that first."))
    taken = set(waiting.values_list("number", flat=True))
    number = secrets.choice([number for number in range(100, 1000) if number not in taken])
    claim = member.claims.create(claimant=claimant, number=number)
    if NOTICES.allows(group.host_id):
        group_queue.tell(group, [group.host_id], NoticeKind.CLAIM, claim.pk)
    update_tables(group)
    return claim


@transaction.atomic
def refuse(group: Group, by: User, claim_pk: int) -> None:
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    _answer(_waiting(group, claim_pk), Claim.State.REFUSED)
    update_tables(group)


@transaction.atomic
def grant(group: Group, by: User, claim_pk: int) -> Member:
    """Give the claimant the member's place, and their seats in the group's open games."""
    membership.require_group_host(group, by)
    claimant = hold_person(_claimant_of(_waiting(group, claim_pk)))
    group = membership.hold_group(group)
    membership.require_group_host(group, by)
    claim = _waiting(group, claim_pk)
    member = claim.member
    _check_claimant(group, member, claimant)
    claim.former = member.user
    claim.former_since = member.since
    member.since = timezone.now()
    _answer(claim, Claim.State.GRANTED)
    groups.open_claims(group).filter(member=member).update(state=Claim.State.REFUSED)
    _pass_place(group, member, claimant, by, is_owner=False)
    told = {*groups.people_in(group), claim.former_id} - {by.pk}
    group_queue.tell(group, told, NoticeKind.HANDED_BACK, claim.pk)
    return member


@transaction.atomic
def undo(group: Group, former: User) -> None:
    """Give a place that the host handed on back to whoever had it."""
    former = hold_person(former)
    group = membership.hold_group(group)
    if not (claim := groups.undoable_claims(former).filter(member__group=group).first()):
        raise Refused(_("There is nothing to undo."))
    member = claim.member
    membership.refuse_removed(group, former)
    if member.status == Member.Status.REMOVED:
        raise Refused(
            _("The host has since removed whoever had your place. Ask them to lift that.")
        )
    told = {*groups.people_in(group)} - {former.pk}
    # With those that came after it, or their owners could undo this in turn.
    for later in member.claims.filter(pk__gte=claim.pk, state=Claim.State.GRANTED):
        _answer(later, Claim.State.UNDONE)
    member.since = claim.former_since or member.since
    _pass_place(group, member, former, former, is_owner=True)
    membership.enrol(group, former)
    group_queue.tell(group, told, NoticeKind.TAKEN_BACK, claim.pk)


def lapse(group: Group, claim: Claim) -> None:
    """End a claim in a locked group, which its host has left unanswered."""
    Claim.objects.filter(pk=claim.pk, state=Claim.State.ASKED).update(state=Claim.State.REFUSED)
    update_tables(group)


def update_tables(group: Group) -> None:
    """Have a locked group's open tables show its host whether a claim waits."""
    with changing_all(groups.open_game_ids(group)) as games:
        show_to_host(group, games)


def show_to_host(group: Group, games: Iterable[Game]) -> None:
    """Mark the host's seat in these locked games while a claim waits, and no other seat."""
    host = group.host_id if groups.open_claims(group).exists() else None
    for game in games:
        for seat in game.seats.filter(user__isnull=False):
            if seat.has_claims or seat.user_id == host:
                seat.has_claims = seat.user_id == host
                seat.save(update_fields=["has_claims"])


def _check_claimant(group: Group, member: Member, claimant: User) -> None:
    membership.refuse_removed(group, claimant)
    if not (member.is_active and member.user and member.user.is_active):
        raise Refused(_("There is no such member."))
    if member.user == claimant:
        raise Refused(_("That place is yours already."))
    if group.host_id in (member.user_id, claimant.pk):
        raise Refused(_("The host’s place can’t be handed over. Sign in by code or email instead."))
    has_played = group.games.filter(groups.had_a_seat(claimant.pk), started_at__isnull=False)
    own_place = group.members.filter(user=claimant)
    if own_place.filter(credits__isnull=False).exists() or (own_place and has_played.exists()):
        raise Refused(
            _("That browser has played here already. Only a code or an email can join the two.")
        )


def _waiting(group: Group, pk: int) -> Claim:
    if not (claim := groups.open_claims(group).filter(pk=pk).first()):
        raise Refused(_("That request has been answered already, or is too old."))
    return claim


def _claimant_of(claim: Claim) -> User:
    assert claim.claimant  # or it would not be open
    return claim.claimant


def _answer(claim: Claim, state: Claim.State) -> None:
    claim.state = state
    claim.answered_at = timezone.now()
    claim.save()


def _pass_place(group: Group, member: Member, new: User, by: User, *, is_owner: bool) -> None:
    """Move a place and its open seats to another person. An owner is never refused."""
    old = member.user
    with changing_all(ids := groups.open_game_ids(group), resets_idle=ids) as games:
        for game in games:
            if old and game.is_open:
                seats.hand_over(game, old, new, by, or_to_a_bot=is_owner)
        if second := group.members.filter(user=new).exclude(pk=member.pk).first():
            merging.fold(second, into=member)
        if group.host_id and group.host_id == member.user_id:
            group.host = new
            group.save(update_fields=["host"])
        member.user = new
        member.name = member.name or naming.free_name(new.name, group.members.all())
        member.save()
        show_to_host(group, games)
