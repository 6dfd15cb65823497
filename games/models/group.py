"""A group of friends, its members, and strangers' claims to be one of them."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import NAME_LENGTH

from .game import TITLE_LENGTH, new_token

USUAL_SEASON = 10
# It also bounds what a group's page reads, however long the group has played.
LONGEST_SEASON = 100


class Group(models.Model):
    """Friends who play game after game."""

    MOST_MEMBERS = 100
    MOST_OPEN_GAMES = 10

    code = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    name = models.CharField(max_length=TITLE_LENGTH)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Of its link's previews and its share texts.
    language = models.CharField(max_length=8, default="en")
    link_key = models.CharField(max_length=20, unique=True, default=new_token)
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


class Claim(models.Model):
    """A stranger's word that they are a member, which only the group's host can accept."""

    LASTS = timedelta(days=3)
    UNDOABLE_FOR = timedelta(days=90)

    class State(models.TextChoices):
        ASKED = "asked"
        GRANTED = "granted"
        REFUSED = "refused"
        UNDONE = "undone"

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    claimant = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Who had the place when it was granted, and can undo that.
    former = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    former_since = models.DateTimeField(null=True)
    # Both the claimant and the host see it, so that the host can tell two claims apart.
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=8, choices=State, default=State.ASKED)
    asked_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"claim {self.pk}"
