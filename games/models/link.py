"""A link that opens something of a game or a group to whoever has it."""

from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from .game import Game, new_token
from .group import Group, Member

SCREEN_LASTS = timedelta(hours=12)  # after the last game that it showed


class LinkQuerySet(models.QuerySet):
    def working(self) -> Self:
        return self.filter(models.Q(ends_at=None) | models.Q(ends_at__gt=timezone.now()))

    def withdraw(self) -> int:
        """End the links that still work, and return how many.

        The rows are kept, so that their holders can be told that the link was withdrawn.
        """
        return self.working().update(ends_at=timezone.now())


class Link(models.Model):
    """What a key opens, and until when. `services/access.py` applies it."""

    class Purpose(models.TextChoices):
        GROUP = "group"  # makes its holder a member
        INVITATION = "invitation"  # gives a seat in one lobby, and no more
        SEAT = "seat"  # hands one seat of a running game over, once
        SPECTATOR = "spectator"  # shows the public table and its chat
        SCREEN = "screen"  # the same and the invitation, and it goes on to each rematch
        RESULT = "result"  # shows a finished game, without its chat

    # A shared screen has a row with the same key for each game that it has shown.
    key = models.CharField(max_length=20, default=new_token)
    purpose = models.CharField(max_length=10, choices=Purpose)
    ends_at = models.DateTimeField(null=True)

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="links")
    # The group that it lets people into. A screen has one if it may show that group's link.
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="links")
    # A seat's link has the seat's number, and a member if it gives that whole place back.
    seat = models.PositiveSmallIntegerField(null=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    objects = LinkQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "game"], name="one_key_a_game")]

    @property
    def works(self) -> bool:
        return not self.ends_at or self.ends_at > timezone.now()

    @property
    def is_screen(self) -> bool:
        return self.purpose == self.Purpose.SCREEN
