"""What the worker has worked out about a finished game."""

from django.db import models
from django.utils import timezone

from .game import Game


class Analysis(models.Model):
    """A finished game's chances and reviews.

    The row is also the request for the analysis, so a game is analysed once however often it is
    asked for.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # Each suit's chance to win before each trick, and after the last.
    chances = models.JSONField(default=list)
    # By seat number (as text, since it is JSON): the decisions that were looked at.
    reviews = models.JSONField(default=dict)
    # It is from a release whose method was too sure, and is worked out anew on request.
    is_outdated = models.BooleanField(default=False, db_default=False)
    # The chances are one step, and each seat's review another.
    steps = models.PositiveSmallIntegerField(default=0)
    steps_done = models.PositiveSmallIntegerField(default=0)
    # Attempts at the next step. If a worker dies in a step, this count is the only trace.
    attempts = models.PositiveSmallIntegerField(default=0)
    # A worker keeps pushing this forward while it works, which keeps other workers away.
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [models.Index(fields=["state", "due_at"], name="analysis_due")]
