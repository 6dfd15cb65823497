"""Groups, their members and their games."""

from games.models import Member


def active_member(group: int | None, user: int | None) -> Member | None:
    if not (group and user):
        return None
    return Member.objects.filter(group=group, user=user, status=Member.Status.ACTIVE).first()
