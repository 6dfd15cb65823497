"""Groups, their members and their games."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import Destination, User
from games.models import Announcement, Game, Group, Member, Seat

from .roster import once_sat_at

OPEN = (Game.Status.LOBBY, Game.Status.RUNNING)


def active_member(group: int | None, user: int | None) -> Member | None:
    if not (group and user):
        return None
    return Member.objects.filter(group=group, user=user, status=Member.Status.ACTIVE).first()


def is_removed(group: int | None, user: int | None) -> bool:
    removed = Member.objects.filter(group=group, user=user, status=Member.Status.REMOVED)
    return bool(group and user) and removed.exists()


def may_open_tables(user: User | None) -> bool:
    """Whether the person may open a table or practise.

    On a site for friends only, they must be an admin, a member of a group, or have been invited to
    a game by a group that has not removed them since.
    """
    if not settings.FRIENDS_ONLY:
        return True
    if not user:
        return False
    places = user.memberships
    removed_from = places.filter(status=Member.Status.REMOVED).values("group")
    invited = user.seats.filter(game__group__isnull=False).exclude(game__group__in=removed_from)
    return user.is_staff or places.filter(status=Member.Status.ACTIVE).exists() or invited.exists()


def members_of(group: Group) -> QuerySet[Member]:
    """The group's current members, the earliest first."""
    return group.members.filter(status=Member.Status.ACTIVE).select_related("user")


def members_by_id(group: Group) -> dict[int, Any]:
    """Everybody who has or had a place in the group, with the `code` of their page, if any."""
    return group.members.annotate(code=F("user__code")).in_bulk()


def people_in(group: Group) -> list[int]:
    return list(members_of(group).values_list("user", flat=True))


def names_beside(user: User, groups: Collection[int]) -> defaultdict[int, list[str]]:
    """The names of the person's fellow members, by group."""
    members = Member.objects.filter(group__in=groups, status=Member.Status.ACTIVE).exclude(
        user=user
    )
    names = defaultdict(list)
    for group, name in members.order_by("pk").values_list("group", "name"):
        names[group].append(name)
    return names


def places_of(user: User) -> QuerySet[Any]:
    """The person's places, the most lately active first, with `has_free_seat`.

    A table that they opened and cancelled before anybody came is left out.
    """
    games = Game.objects.filter(group=OuterRef("group"))
    has_played = games.exclude(status=Game.Status.CANCELLED)
    has_company = Member.objects.filter(group=OuterRef("group")).exclude(pk=OuterRef("pk"))
    places = user.memberships.filter(Exists(has_played) | Exists(has_company))
    places = places.filter(status=Member.Status.ACTIVE).annotate(
        has_free_seat=Exists(games.filter(status=Game.Status.LOBBY).exclude(seats__user=user)),
        last_opened=Subquery(games.order_by("-number").values("pk")[:1]),
    )
    return places.select_related("group").order_by("-last_opened")


def open_games(group: Group) -> QuerySet[Game]:
    return group.games.filter(status__in=OPEN).order_by("pk")


def open_games_for(member: Member) -> QuerySet[Any]:
    """The group's open games, with how many seats are `taken` and whether one `is_mine`."""
    mine = Seat.objects.filter(game=OuterRef("pk"), user=member.user_id)
    games = open_games(member.group).defer("snapshot")
    return games.annotate(is_mine=Exists(mine), taken=Count("seats"))


def yet_to_return(rematch: Game) -> QuerySet[Seat]:
    """The seats at the game before this one whose people could sit down here, and have not."""
    earlier = Seat.objects.filter(game__rematch=rematch, user__isnull=False)
    if rematch.group_id:
        members = Member.objects.filter(group=rematch.group_id, status=Member.Status.ACTIVE)
        earlier = earlier.filter(user__in=members.values("user"))
    return earlier.exclude(user__seats__game=rematch)


def open_game_ids(group: Group) -> set[int]:
    return set(open_games(group).values_list("pk", flat=True))


def lobby_of(group: Group) -> Game | None:
    """The group's lobby, if it has one. A group fills only one table at a time."""
    return group.games.filter(status=Game.Status.LOBBY).first()


def last_number(group: Group) -> int:
    return _not_cancelled(group).values_list("number", flat=True).first() or 0


def latest_game(group: Group) -> Game:
    """The group's latest game, which the next one copies. A cancelled game is the last resort."""
    return _not_cancelled(group).first() or group.games.latest("pk")


def game_after(game: Game) -> Game | None:
    """The open game that a finished one's players would go on to."""
    if game.kind == Game.Kind.PRACTICE:
        return game.rematch if game.rematch and game.rematch.is_open else None
    is_next = Q(status=Game.Status.LOBBY) | Q(created_at__gte=game.ended_at, pk__gt=game.pk)
    return Game.objects.filter(is_next, group=game.group_id, status__in=OPEN).order_by("pk").last()


def welcomes_outsiders(finished: Game, coming: Game) -> bool:
    """Whether a game's players who are not in its group may sit down at this next one."""
    return finished.rematch_id == coming.pk and bool(coming.group and coming.group.link_is_open)


def may_watch(member: Member, game: Game) -> bool:
    """Whether a member with no seat may open a game.

    They may not open a game that ended before they joined, or a running game in which they have
    seen a hand.
    """
    if not member.group.members_may_watch:
        return False
    if game.is_running:
        return not once_sat_at(game, member.user_id)
    return bool(game.is_finished and game.ended_at and game.ended_at > member.since)


def sits_at(game: Game, user: int | None) -> bool:
    return game.seats.filter(user=user).exists()


def held_to_end(game: Game, user: int | None) -> bool:
    """Whether a finished game's seat was this person's at the end, also in an earlier browser."""
    return bool(user) and game.credits.filter(member__user=user, held_to_end=True).exists()


def has_played(game: Game, user: int) -> bool:
    """Whether somebody with no seat once had one in this game, also in an earlier browser."""
    return once_sat_at(game, user) or game.credits.filter(member__user=user).exists()


def had_a_seat(user: int | None) -> Q:
    """A filter for the games that the person sits in, or once sat in."""
    sits = Seat.objects.filter(game=OuterRef("pk"), user=user)
    sat = Announcement.objects.filter(game=OuterRef("pk"), former=user, seat__isnull=False)
    return Q(Exists(sits)) | Q(Exists(sat))


def _not_cancelled(group: Group) -> QuerySet[Game]:
    return group.games.exclude(status=Game.Status.CANCELLED).order_by("-number")


def chat_hook_of(group: Group) -> Destination | None:
    """The group's webhook, or else one that an open table was given by an earlier release."""
    tables = open_games(group).values("chat_hook")
    return group.chat_hook or Destination.objects.filter(pk__in=tables).first()
