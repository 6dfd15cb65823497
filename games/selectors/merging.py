"""What stands in the way of a guest's games passing to another person."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Announcement, Game, Seat

from .hand_overs import undoable


def seats_that_stay(guest: User, user: User) -> QuerySet[Seat]:
    """The guest's seats that can't move to the person, who has or had another seat in that game."""
    has_seat = Exists(Seat.objects.filter(game=OuterRef("game"), user=user))
    # An admin who has revealed a table is a former occupant of no seat.
    elsewhere = Q(seat=None) | ~Q(seat=OuterRef("number"))
    saw_another = Exists(Announcement.objects.filter(elsewhere, game=OuterRef("game"), former=user))
    return guest.seats.filter(has_seat | saw_another & Q(game__status=Game.Status.RUNNING))


def has_anything_to_bring(guest: User) -> bool:
    return guest.seats.exists() or guest.memberships.exists() or undoable(guest.pk).exists()
