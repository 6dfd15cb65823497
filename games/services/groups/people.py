"""What happens to a person's places in locked groups when they are renamed, blocked or deleted."""

from accounts.models import User
from games.models import Group, Member
from games.services.lobby import naming

from . import departures


def rename(user: User, held: list[Group]) -> None:
    for group in held:
        if member := group.members.filter(user=user).first():
            old = member.name
            member.name = naming.free_name(user.name, group.members.exclude(pk=member.pk))
            member.save(update_fields=["name"])
            titles = zip(
                naming.default_titles(old), naming.default_titles(member.name), strict=True
            )
            group.name = dict(titles).get(group.name, group.name)
            group.save(update_fields=["name"])


def step_out(user: User, held: list[Group]) -> None:
    for group in held:
        if member := group.members.filter(user=user, status=Member.Status.ACTIVE).first():
            departures.step_out(group, member, Member.Status.OUTSIDE)


def unname(user: User, held: list[Group]) -> list[int]:
    """Remove the person's name from their places, and from any group that is named after them.

    Return the ids of the groups that were renamed.
    """
    names = {user.name, *user.memberships.values_list("name", flat=True)}
    titles = {title for name in names for title in naming.default_titles(name)}
    named_for_them = [group.pk for group in held if group.name in titles]
    Group.objects.filter(pk__in=named_for_them).update(name=naming.NEUTRAL_TITLE)
    user.memberships.update(name="")
    return named_for_them
