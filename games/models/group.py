"""A group of friends, its members, and the hand-overs of their places and seats."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import NAME_LENGTH

from .game import TITLE_LENGTH, Game, new_token

USUAL_SEASON = 10
# This also limits how much a group's page reads, however long the group has played.
LONGEST_SEASON = 100


class Group(models.Model):
    """Friends who play game after game."""

    MOST_MEMBERS = 100
    MOST_OPEN_GAMES = 10

    code = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    name = models.CharField(max_length=TITLE_LENGTH)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The language of the group's link previews and share texts.
    language = models.CharField(max_length=8, default="en")
    link_is_open = models.BooleanField(default=True)
    members_may_watch = models.BooleanField(default=True)
    opens_by_itself = models.BooleanField(default=False)
    chat_hook = models.ForeignKey(
        "accounts.Destination", models.SET_NULL, null=True, related_name="+"
    )
    season_games = models.PositiveSmallIntegerField(default=USUAL_SEASON)
    # If it is set, it ends this season in place of `season_games`.
    season_ends_at = models.DateTimeField(null=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    # It rises with each change, which is how the members' open pages learn of one.
    version = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    class Meta:
        # The admin also has Django's groups of rights.
        verbose_name = "group of friends"
        verbose_name_plural = "groups of friends"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    @property
    def season_length(self) -> int:
        return LONGEST_SEASON if self.season_ends_at else self.season_games


class Member(models.Model):
    """A person's place in a group. It outlasts them, so that the seasons' tables stay whole."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        # They have left, or have only ever had a seat at one of its tables.
        OUTSIDE = "outside"
        REMOVED = "removed"

    class Wish(models.TextChoices):
        """Whether they are seated when the next game opens."""

        ASK = "ask"
        IN = "in"
        ALWAYS = "always"

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    # Empty once they have deleted their account.
    name = models.CharField(max_length=NAME_LENGTH + 4, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    wish = models.CharField(max_length=8, choices=Wish, default=Wish.ASK)
    # When they came or went. A game that ended earlier is closed to them, unless they had a seat.
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_place_a_person")]

    def __str__(self) -> str:
        return self.name or gettext("Former member")

    def activate(self) -> None:
        self.status = self.Status.ACTIVE
        self.since = timezone.now()
        self.save(update_fields=["status", "since"])

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE


class HandOver(models.Model):
    """A place or a seat passing to another browser. Its former holder can undo it.

    With a `member`, the taker is that same person, and gets their whole place. With a `game`, the
    taker is a substitute, and gets that one seat.
    """

    ASKED_FOR = timedelta(days=3)
    UNDOABLE_FOR = timedelta(days=90)

    class State(models.TextChoices):
        ASKED = "asked"
        GRANTED = "granted"
        REFUSED = "refused"
        UNDONE = "undone"

    group = models.ForeignKey(Group, models.CASCADE, related_name="hand_overs")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="hand_overs")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)
    taker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Who had the place or the seat when it was granted, and whether they were the group's host.
    former = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    was_host = models.BooleanField(default=False)
    # A check number, which the asker and the answerer both see and can compare.
    number = models.PositiveSmallIntegerField(null=True)
    state = models.CharField(max_length=8, choices=State, default=State.ASKED)
    asked_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)
