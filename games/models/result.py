"""What a finished game counts for."""

from django.db import models

from .seat import Seat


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

    def __str__(self) -> str:
        return f"result of seat {self.seat_id}"
