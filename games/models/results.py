"""What a finished game counts for: each seat's result, and a season's credits."""

from django.db import models

from .game import Game
from .group import Group, Member
from .seat import Seat


class Season(models.Model):
    """A run of a group's games. It is created with its first game, so it is never empty."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    games = models.PositiveSmallIntegerField(default=0)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_of_a_number")]


class Credit(models.Model):
    """One game on one member's record. All who held a seat get that seat's result.

    Every count of wins, tricks and games is a sum of these rows: see `selectors/standings.py`.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="credits")
    game = models.ForeignKey(Game, models.CASCADE, related_name="credits")
    member = models.ForeignKey(Member, models.CASCADE, related_name="credits")
    seat = models.PositiveSmallIntegerField()
    team = models.CharField(max_length=1)
    # As in `Result`.
    place = models.PositiveSmallIntegerField()
    tricks = models.PositiveSmallIntegerField()
    # Only whoever held the seat at the end has its awards, and the other figures of its `Result`.
    held_to_end = models.BooleanField(default=False)
    awards = models.JSONField(default=list, db_default=[])

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="counted_once")]
        indexes = [models.Index(fields=["member", "place", "tricks"], name="totals_of_a_member")]


class Result(models.Model):
    """How a seat did in a finished game, counted once so that no page has to read the log."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    team = models.CharField(max_length=1)
    won = models.BooleanField()
    # The team's place: 0 for the winners, and the same for teams that are level.
    place = models.PositiveSmallIntegerField()
    # The number of tricks that the team's suit won.
    tricks = models.PositiveSmallIntegerField(default=0)
    wars = models.PositiveIntegerField(default=0)
    wars_won = models.PositiveIntegerField(default=0)
    crowns = models.PositiveIntegerField(default=0)
    crowns_to_own_suit = models.PositiveIntegerField(default=0)
    guesses = models.PositiveIntegerField(default=0)
    guesses_right = models.PositiveIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0)
    seconds_waited = models.PositiveBigIntegerField(default=0)
    # The names of the seat's awards, from `games/awards.py`.
    awards = models.JSONField(default=list, db_default=[])
    # How many dice showed 1, 2 … 6.
    faces = models.JSONField()
