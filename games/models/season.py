"""A group's seasons, and what each game adds to one."""

from django.db import models

from .game import Game
from .group import Group, Member


class Season(models.Model):
    """A run of a group's games. It is created with its first game, so it is never empty."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    games = models.PositiveSmallIntegerField(default=0)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_of_a_number")]

    def __str__(self) -> str:
        return f"season {self.number}"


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

    def __str__(self) -> str:
        return f"game {self.game_id} for member {self.member_id}"
