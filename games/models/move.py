"""The log of moves, and the prompts that wait for the next ones."""

from typing import Any

from django.db import models
from django.utils import timezone

from games.rules.moves import Action, SeatMove
from games.rules.record import read_value

from .game import Game
from .seat import Seat

ACTIONS = [(action.value, action.value) for action in Action]


def as_made(seat: int, action: str, value: Any) -> SeatMove:
    """A stored move as the rules know it."""
    return SeatMove(seat, Action(action), read_value(Action(action), value))


class Move(models.Model):
    """One move in a game's log. The log is the truth about a game, so rows are only ever added."""

    class By(models.TextChoices):
        PLAYER = "player"
        # Only the seat itself sees these two. To everyone else they look like `PLAYER`.
        FORCED = "forced"
        PLAN = "plan"
        BOT = "bot"
        STAND_IN = "stand_in"

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    index = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveIntegerField()
    trick = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=6, choices=ACTIONS)
    value = models.JSONField()
    events = models.JSONField()
    by = models.CharField(max_length=8, choices=By)
    made_at = models.DateTimeField(default=timezone.now)
    # Seconds that the table waited for it.
    waited = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_move_at_a_time"),
            models.UniqueConstraint(fields=["game", "seat", "turn"], name="one_answer_a_prompt"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A move can't be changed.")
        super().save(*args, **kwargs)

    @property
    def publicly_by(self) -> str:
        """Who made it, as far as other seats may know."""
        return self.By.PLAYER if self.by in (self.By.FORCED, self.By.PLAN) else self.by


class Prompt(models.Model):
    """A decision that a table is waiting for. The row lasts until the move is made."""

    class Answerer(models.TextChoices):
        PERSON = "person"  # only these are told of, and have a clock
        WORKER = "worker"
        NOBODY = "nobody"  # it is held until the table plays again

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="prompts")
    turn = models.PositiveIntegerField()
    action = models.CharField(max_length=6, choices=ACTIONS)
    asked_at = models.DateTimeField(default=timezone.now)
    answerer = models.CharField(
        max_length=6, choices=Answerer, default=Answerer.PERSON, db_index=True
    )
    # An admin has sent for the stand-in.
    hurried = models.BooleanField(default=False)

    # A running clock has a deadline, and a stopped one has time left.
    deadline = models.DateTimeField(null=True, db_index=True)
    time_left = models.DurationField(null=True)
    # Time already given back because the site was late.
    credited = models.DurationField(null=True)
    credited_until = models.DateTimeField(null=True)
    # Set when the player changes their quiet hours in mid-turn, after which the clock keeps to
    # these: the start, the end and the zone, or an empty list for none.
    kept_quiet_hours = models.JSONField(null=True)
    warn_at = models.DateTimeField(null=True, db_index=True)
    remind_at = models.DateTimeField(null=True, db_index=True)

    @property
    def is_for_person(self) -> bool:
        return self.answerer == self.Answerer.PERSON

    @property
    def unattended(self) -> bool:
        """Whether the worker will answer it."""
        return self.answerer == self.Answerer.WORKER

    @property
    def key(self) -> str:
        """The key that a form quotes to answer this prompt. Other seats' moves don't change it."""
        return f"{self.seat_id}-{self.turn}"
