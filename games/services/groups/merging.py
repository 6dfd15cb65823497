"""Merging a guest's places in groups into those of the person they have signed in as."""

from operator import attrgetter

from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.models import User
from games.models import Group, HandOver, Member
from games.selectors import hand_overs

# A merged place gets the first of these statuses that either place has. Removing a duplicate does
# not remove the person, but having left does not lift a removal.
_STRONGEST_FIRST = (Member.Status.ACTIVE, Member.Status.REMOVED, Member.Status.OUTSIDE)


def bring_places(guest: User, user: User, held: list[Group]) -> None:
    """Move the guest's places in these locked groups, joining any two that are in one group."""
    for group in held:
        theirs = group.members.filter(user=guest).first()
        mine = group.members.filter(user=user).first()
        if theirs and mine:
            _require_proof(group, [theirs, mine], [guest, user])
            _keep_removal(group, *sorted([theirs, mine], key=attrgetter("since")))
            fold(theirs, into=mine)
        elif theirs:
            theirs.user = user
            theirs.save(update_fields=["user"])
        if group.host_id == guest.pk:
            group.host = user
            group.save(update_fields=["host"])
    HandOver.objects.filter(taker=guest).update(taker=user)
    HandOver.objects.filter(former=guest).update(former=user)
    HandOver.objects.filter(taker=user, former=user).delete()
    hand_overs.asked().filter(taker=user, member__user=user).delete()


def fold(second: Member, *, into: Member) -> None:
    """Merge the second place into the other and delete it. A game that both played counts once."""
    second.credits.exclude(game__in=into.credits.values("game")).update(member=into)
    second.hand_overs.update(member=into)
    into.status = min(into.status, second.status, key=_STRONGEST_FIRST.index)
    into.since = min(into.since, second.since)
    if into.wish == Member.Wish.ASK:
        into.wish = second.wish
    second.delete()
    into.save()


def _require_proof(group: Group, places: list[Member], proved: list[User]) -> None:
    """Refuse to mix in the results of a place whose owner may yet take it back."""
    if hand_overs.undoable().filter(member__in=places).exclude(former__in=proved).exists():
        problem = _(
            "Nothing was brought along. The host of %(group)s handed over one of the two places "
            "there, and that does not prove whose results they are."
        )
        raise Refused(problem % {"group": group.name})


def _keep_removal(group: Group, earlier: Member, later: Member) -> None:
    """Refuse to let somebody who was removed back in by way of a guest who joined afterwards."""
    if earlier.status == Member.Status.REMOVED and later.is_active:
        problem = _("Nothing was brought along, since the host of %(group)s has removed you.")
        raise Refused(problem % {"group": group.name})
