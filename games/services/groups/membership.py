"""Making a group, locking it, and letting people in."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common.errors import NotAllowed, Refused
from accounts.models import User
from games.models import Game, Group, HandOver, Link, Member
from games.selectors import links
from games.services.checks import Actor, refuse_removed
from games.services.lobby import naming


def hold_group(group: Group | int) -> Group:
    """Lock a group's row for a change, until the transaction ends, and return a fresh copy."""
    held = _hold([group if isinstance(group, int) else group.pk])
    if not held:
        raise Group.DoesNotExist
    return held[0]


def _hold(ids: Collection[int]) -> list[Group]:
    groups = list(Group.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
    for group in groups:
        group.version += 1
        group.save(update_fields=["version"])
    return groups


def hold_as_host(group: Group, by: Actor) -> Group:
    """Lock a group for something that only its host or an admin may do."""
    group = hold_group(group)
    require_group_host(group, by)
    return group


def hold_groups_of(*people: User) -> list[Group]:
    """Lock every group where these people have a place, or a part in a hand-over."""
    hand_overs = HandOver.objects.filter(Q(taker__in=people) | Q(former__in=people))
    ids = {
        *Member.objects.filter(user__in=people).values_list("group", flat=True),
        *hand_overs.values_list("group", flat=True),
    }
    return _hold(ids)


def hold_group_to_join(game: Game, user: User) -> Group | None:
    """Lock and return the game's group, if it has one. Refuse a person who was removed from it."""
    if not game.group_id:
        return None
    group = hold_group(game.group_id)
    refuse_removed(group.pk, user.pk)
    return group


def make_group(host: User, name: str) -> Group:
    """Make a group with its host as the one member, in the language that they are reading."""
    language = get_language() if get_language() in dict(settings.LANGUAGES) else "en"
    group = Group.objects.create(name=name, host=host, language=language)
    make_link(group)
    enrol(group, host)
    return group


def make_link(group: Group) -> None:
    """Give a locked group a new link, in place of any that it had."""
    links.of(group, Link.Purpose.GROUP).withdraw()
    group.links.create(purpose=Link.Purpose.GROUP)


def refuse_if_full(group: Group) -> None:
    if group.members.filter(status=Member.Status.ACTIVE).count() >= Group.MOST_MEMBERS:
        full = _("This group has %(n)d members, which is the most that it can have.")
        raise Refused(full % {"n": Group.MOST_MEMBERS})


def enrol(group: Group, user: User) -> Member:
    """Make the person a member of a locked group. One who comes back has their results again."""
    refuse_removed(group.pk, user.pk)
    member = place_of(group, user)
    if member.is_active:
        return member
    refuse_if_full(group)
    member.activate()
    if not group.host_id:
        group.host = user
        group.save(update_fields=["host"])
    return member


def place_of(group: Group, user: User) -> Member:
    """Return the person's `Member` row in a locked group, creating it if need be.

    A row that is created here has the status "outside", and only holds their results.
    """
    if member := group.members.filter(user=user).first():
        return member
    name = naming.free_name(user.name, group.members.all())
    return group.members.create(user=user, name=name, status=Member.Status.OUTSIDE)


def require_member(group: Group, user: User) -> Member:
    refuse_removed(group.pk, user.pk)
    member = group.members.filter(user=user).first()
    if not (member and member.is_active):
        raise NotAllowed(_("You are not in this group."))
    return member


def require_group_host(group: Group, actor: Actor) -> None:
    if isinstance(actor, User) and group.host_id != actor.pk:
        raise NotAllowed(_("Only the group’s host can do that."))


def member_numbered(group: Group, pk: int) -> Member:
    member = group.members.filter(pk=pk, user__isnull=False).select_related("user").first()
    if not member:
        raise Refused(_("There is no such member."))
    return member
