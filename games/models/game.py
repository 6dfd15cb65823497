"""A game, and the announcements in its log."""

import secrets
from dataclasses import asdict, dataclass, field, fields
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_LENGTH
from games.rules.chance import commitment_to
from games.rules.moves import Action
from games.rules.table import Table

TITLE_LENGTH = 60
LONG_WAIT = timedelta(hours=3)
QUIET_A_DAY = timedelta(hours=10)
ROLL_HOUR = timedelta(hours=1)


def new_token() -> str:
    return secrets.token_hex(10)


def new_seed() -> str:
    return secrets.token_hex(32)


class Pace(models.IntegerChoices):
    """How long a turn may take, in seconds."""

    LIVE = 60, _("Live: a minute a turn")
    HOUR = 3600, _("An hour a turn")
    HOURS = 8 * 3600, _("Eight hours a turn")
    DAY = 86400, _("A day a turn")
    DAYS = 3 * 86400, _("Three days a turn")
    NO_LIMIT = 0, _("No time limit")


class RollWait(models.TextChoices):
    """How long a roll may wait before it is made for its player. That is not a missed turn."""

    TURN = "turn", _("A roll may wait a whole turn")
    HOUR = "hour", _("A roll may wait an hour")
    NONE = "none", _("Dice are rolled at once")


class BotLevel(models.TextChoices):
    EASY = "easy", _("Easy bots")
    STRONG = "strong", _("Strong bots")


@dataclass(frozen=True)
class Terms:
    """All the settings that a game is played by. A rematch copies them as a whole.

    A game stores each term except `table` in the column of the same name.
    """

    table: Table = field(default_factory=Table)
    length: str = "days"  # one of `games.lengths.LENGTHS`
    pace: int = Pace.DAY
    roll_wait: str = ""
    bot_level: str = BotLevel.STRONG

    @property
    def columns(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in PLAIN_TERMS}
        return plain | {"rules": asdict(self.table), "size": self.table.seats}


PLAIN_TERMS = [term.name for term in fields(Terms) if term.name != "table"]


class Game(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby", _("Filling up")
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    class Phase(models.TextChoices):
        """The state of a running game. `services/table/phases.py` has the rule that chooses it."""

        PLAYING = "playing", _("Running")
        ROLL_CALL = "roll_call", _("Roll call")
        PAUSED = "paused", _("Paused")
        WAITING = "waiting", _("Waiting for somebody to come back")

    class Kind(models.TextChoices):
        FRIENDS = "friends"
        PRACTICE = "practice"
        IMPORTED = "imported"

    code = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FRIENDS)
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY, db_index=True)
    # Empty unless the game is running.
    phase = models.CharField(max_length=10, choices=Phase, blank=True, default="")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    group = models.ForeignKey(
        "Group", models.SET_NULL, null=True, related_name="games", db_index=False
    )
    # The game's number in its group, from 1. If the latest game is cancelled, its number is reused.
    number = models.PositiveIntegerField(default=0, db_default=0)
    # The game has finished, but has not yet been counted in its group's season.
    is_uncounted = models.BooleanField(default=False, db_default=False)
    # Whether the unmasking shows who guessed what. False if the players were promised privacy.
    shows_guesses = models.BooleanField(default=True, db_default=True)
    # Every table setting is written out, so that a later default can't change a running game.
    rules = models.JSONField()
    size = models.PositiveSmallIntegerField()
    length = models.CharField(max_length=8, default=Terms.length)
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.DAY)
    # Empty: a roll is a turn like any other, and can be missed.
    roll_wait = models.CharField(max_length=8, choices=RollWait, blank=True, default="")
    bot_level = models.CharField(max_length=8, choices=BotLevel, default=Terms.bot_level)

    import_digest = models.CharField(max_length=64, blank=True)
    chat_hook = models.ForeignKey("accounts.Destination", models.SET_NULL, null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Secret until the game is finished. An imported game may have none.
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    dealer = models.PositiveSmallIntegerField(default=0)

    # These follow from the deal and the moves, and the audit can rebuild them.
    snapshot = models.JSONField(default=dict)
    move_count = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=1, blank=True)

    # Counts the changes that everyone may see. Only `changing` raises it. Open pages poll it.
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    # When a lobby is dealt, if its host has set a time.
    starts_at = models.DateTimeField(null=True, db_index=True)
    # The host has named no number, so the lobby grows with whoever comes, until they start it.
    grows = models.BooleanField(default=False)
    # A set start that passed with too few people seated. The host's next change clears it.
    missed_start_at = models.DateTimeField(null=True)
    terms_changed_at = models.DateTimeField(null=True)
    # When a roll call stops waiting for those who have not answered.
    roll_call_until = models.DateTimeField(null=True, db_index=True)
    # A table where nothing happens warns at `idle_at`, and is then cancelled at `closes_at`.
    idle_at = models.DateTimeField(null=True, db_index=True)
    closes_at = models.DateTimeField(null=True, db_index=True)
    # True for a practice game whose player was told that only their latest games are kept.
    is_disposable = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # This is not stored. A private change sets it if open pages must be told after all.
    has_news = False

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["import_digest"],
                condition=~models.Q(import_digest=""),
                name="imported_once",
            )
        ]
        indexes = [
            models.Index(fields=["group", "number"], name="games_of_a_group"),
            models.Index(fields=["group", "status"], name="open_games_of_a_group"),
            models.Index(fields=["group"], condition=models.Q(is_uncounted=True), name="uncounted"),
        ]
        permissions = [
            ("manage_game", "Can pause, extend, remind, replace seats and cancel"),
            ("reveal_game", "Can reveal a running game's hands and teams"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @cached_property
    def table(self) -> Table:
        return Table(**self.rules)

    @property
    def terms(self) -> Terms:
        return Terms(self.table, **{name: getattr(self, name) for name in PLAIN_TERMS})

    @terms.setter
    def terms(self, terms: Terms) -> None:
        self.table = terms.table
        for name, value in terms.columns.items():
            setattr(self, name, value)

    @property
    def turn_length(self) -> timedelta | None:
        return timedelta(seconds=self.pace) if self.pace else None

    def time_for(self, action: str) -> timedelta | None:
        """How long the table waits for this kind of move, or None for as long as it takes."""
        if action == Action.ROLL and self.roll_wait == RollWait.HOUR:
            return min(self.turn_length or ROLL_HOUR, ROLL_HOUR)
        return self.turn_length

    def can_be_missed(self, action: str) -> bool:
        return not (action == Action.ROLL and self.roll_wait)

    @property
    def quiet_allowance(self) -> timedelta:
        """How long quiet hours may stop a clock each day: not at all in a live game."""
        return timedelta() if self.pace == Pace.LIVE else QUIET_A_DAY

    @property
    def status_name(self) -> str:
        return self.get_phase_display() if self.is_running else self.get_status_display()

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed) if self.seed else ""

    @property
    def in_lobby(self) -> bool:
        return self.status == self.Status.LOBBY

    @property
    def is_dealt(self) -> bool:
        """Whether there are hands to look at: not in a lobby, nor in one that was cancelled."""
        return bool(self.snapshot)

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_playing(self) -> bool:
        """Whether the clocks run, and stand-ins move."""
        return self.phase == self.Phase.PLAYING

    @property
    def is_paused(self) -> bool:
        return self.phase == self.Phase.PAUSED

    @property
    def is_waiting(self) -> bool:
        """Whether the game stands still until somebody comes back."""
        return self.phase == self.Phase.WAITING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def long_wait(self) -> timedelta:
        """After how long the others are asked to nudge somebody whom no notice reaches."""
        return min(self.turn_length / 2, LONG_WAIT) if self.turn_length else LONG_WAIT

    @property
    def is_over_days(self) -> bool:
        return self.kind == self.Kind.FRIENDS and self.pace != Pace.LIVE

    @property
    def is_open(self) -> bool:
        return self.in_lobby or self.is_running


class AnnouncementKind(models.TextChoices):
    PAUSED = "paused"
    RESUMED = "resumed"
    EXTENDED = "extended"
    REMINDED = "reminded"
    HURRIED = "hurried"
    AUTOPILOT_ON = "autopilot_on"
    AUTOPILOT_OFF = "autopilot_off"
    BOT_SEATED = "bot_seated"
    PERSON_SEATED = "person_seated"
    NEW_HOST = "new_host"
    CLOSING = "closing"
    CANCELLED = "cancelled"
    REVEALED = "revealed"
    MESSAGE_HIDDEN = "message_hidden"
    AUDITED = "audited"
    RENAMED = "renamed"


class Announcement(models.Model):
    """A line in the table's log that is not a move, such as a pause."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="announcements")
    after_moves = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=AnnouncementKind)
    seat = models.PositiveSmallIntegerField(null=True)
    former = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Who had the seat until now. Emptied when they delete their account.
    former_name = models.CharField(max_length=NAME_LENGTH + 4, blank=True)
    by_admin = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
