"""A seat, and what is secret to it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_LENGTH, Colour, Emblem
from games.looks import Look, default_look

from .game import BotLevel, Game


class Seat(models.Model):
    """A place at a table and whoever sits in it. It holds no secret of the game."""

    class Presence(models.TextChoices):
        """Whether the person in a seat is playing it, and if not, why."""

        PRESENT = "present"
        CALLED = "called"  # the roll call has asked, and they have not answered
        MISSED = "missed"  # they have missed their turns, or the roll call
        AWAY = "away"
        AUTOPILOT = "autopilot"  # they have asked for a stand-in in this game

    WITH_STAND_IN = (Presence.MISSED, Presence.AWAY, Presence.AUTOPILOT)

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    # Empty once its owner has deleted their account.
    name = models.CharField(max_length=NAME_LENGTH + 4, blank=True)
    # The name that they sat down with, if they have changed it since.
    was_called = models.CharField(max_length=NAME_LENGTH + 4, blank=True, default="")
    bot = models.CharField(max_length=8, choices=BotLevel, blank=True)
    # Empty: the default for the seat's number.
    colour = models.CharField(max_length=12, choices=Colour, blank=True, default="")
    emblem = models.CharField(max_length=12, choices=Emblem, blank=True, default="")
    # What the first occupant's browser added to the seed.
    contribution = models.CharField(max_length=64, blank=True)
    # None for a bot, and for a person who was seated while absent.
    sat_down_at = models.DateTimeField(null=True)
    # The first move that is this occupant's.
    since_move = models.PositiveIntegerField(default=0)

    presence = models.CharField(max_length=10, choices=Presence, default=Presence.PRESENT)
    # The start of the day on which its person is back, if they are away.
    away_until = models.DateTimeField(null=True, db_index=True)
    misses = models.PositiveSmallIntegerField(default=0)
    muted = models.BooleanField(default=False)
    # These are user ids rather than seat numbers, since a seat may change hands.
    muted_people = models.JSONField(default=list)
    # None until the first look at the table.
    seen_moves = models.PositiveIntegerField(null=True)
    seen_message = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_to_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_person"),
        ]

    def __str__(self) -> str:
        return self.name or self.anonymous

    @property
    def anonymous(self) -> str:
        return gettext("Former player %(n)d") % {"n": self.number + 1}

    @property
    def look(self) -> Look:
        return Look(self.colour, self.emblem) if self.colour else default_look(self.number)

    @property
    def back_on(self) -> datetime | None:
        """Noon on the day that the occupant is back. Noon keeps the date the same in nearby time
        zones.
        """
        return self.away_until and self.away_until + timedelta(hours=12)

    @property
    def has_stand_in(self) -> bool:
        return self.presence in self.WITH_STAND_IN

    @property
    def plays_itself(self) -> bool:
        return bool(self.bot) or self.has_stand_in

    @property
    def is_called(self) -> bool:
        return self.presence == self.Presence.CALLED


class Hand(models.Model):
    """A seat's secrets. A running game's pages get them only through the seat's own view."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    team = models.CharField(max_length=1)
    dealt = models.TextField()
    cards = models.TextField()
    # How many moves the seat has made.
    turn = models.PositiveIntegerField(default=0)


class Asking(models.TextChoices):
    """How much a player is asked. The first two are in their plan, and the last is a stand-in."""

    EVERYTHING = "everything", _("Ask me everything")
    WHEN_IT_MATTERS = "when_it_matters", _("Call me only when it matters")
    NOTHING = "nothing", _("Play for me")


class Plan(models.Model):
    """What a player has decided ahead. Private to the seat."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    only_when_it_matters = models.BooleanField(default=False)
    # Each is [trick, card]. A tap plans the next card alone, but a stored plan may have more.
    cards = models.JSONField(default=list)
    # Set while the player is yet to hear that an upgrade has replaced their settings.
    was_replaced = models.BooleanField(default=False)
