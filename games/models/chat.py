"""The chat, reports of it, and private notes."""

from collections.abc import Sequence

from django.conf import settings
from django.db import models
from django.utils import timezone

from .game import Game
from .seat import Seat


class Message(models.Model):
    LENGTH = 1000

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages")
    seat = models.PositiveSmallIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    text = models.TextField()
    said_at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"message {self.pk}"


class Report(models.Model):
    message = models.ForeignKey(Message, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    made_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="report_once")]


class Notebook(models.Model):
    """A player's private notes, and whom they suspect of being on which team."""

    LENGTH = 5000

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    text = models.TextField(blank=True)
    # A suit by seat number (as text, since it is JSON).
    guesses = models.JSONField(default=dict)

    def score(self, teams: Sequence[str]) -> tuple[int, int]:
        """Return the number of right guesses and the number of all guesses."""
        right = sum(teams[int(number)] == suit for number, suit in self.guesses.items())
        return right, len(self.guesses)
