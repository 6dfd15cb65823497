"""Where notices go, and the outbox that they wait in."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

ADDRESS_LENGTH = 2000


class Channel(models.TextChoices):
    EMAIL = "email", _("Email")
    PUSH = "push", _("Push")
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"


class Topic(models.TextChoices):
    """The rows of a person's notice settings. Each turns several kinds of notice on and off."""

    TURN = "turn", _("My turn to play a card")
    WAR = "war", _("A war needs my roll or choice")
    REMINDER = "reminder", _("Reminders, nudges and warnings")
    NEWS = "news", _("A game starts or ends")
    NAMED = "named", _("Chat names me")
    UNREAD = "unread", _("Unread chat, in my turn mail")


class Destination(models.Model):
    """A mailbox, a device, or a group's chat (which has no user)."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="destinations"
    )
    channel = models.CharField(max_length=8, choices=Channel)
    address = models.CharField(max_length=ADDRESS_LENGTH)
    # A device's encryption keys, or a chat's language and time zone.
    keys = models.JSONField(default=dict)
    label = models.CharField(max_length=80, blank=True)
    confirmed = models.BooleanField(default=False)
    # False for an address that was given while the site could not mail it a confirmation.
    is_asked = models.BooleanField(default=True, db_default=True)
    # Why nothing more is sent here.
    problem = models.CharField(max_length=200, blank=True)
    # What the service said when it last refused a notice that is tried again. A success clears it.
    refusal = models.CharField(max_length=200, blank=True, default="")
    # The service has asked us to wait.
    resting_until = models.DateTimeField(null=True)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            # A person's mailbox stays while a new one waits to be confirmed.
            models.UniqueConstraint(
                fields=["user", "confirmed"],
                condition=models.Q(channel="email"),
                name="one_mailbox_and_one_to_confirm",
            )
        ]

    def __str__(self) -> str:
        # A push or webhook address is a secret.
        return self.address if self.channel == Channel.EMAIL else self.label or self.channel

    @property
    def works(self) -> bool:
        return self.confirmed and not self.problem

    @property
    def can_be_sent_to(self) -> bool:
        """Whether the site has this channel. Without mail, letters are at most printed."""
        return settings.SENDS_MAIL or self.channel != Channel.EMAIL


class Delivery(models.Model):
    """One notice to one destination. Its words are composed when it is sent."""

    class State(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    # No constraint, or a move would fail if its notice's address were removed before it commits.
    # The courier deletes such a notice.
    destination = models.ForeignKey(Destination, models.CASCADE, null=True, db_constraint=False)
    # For mail with no stored destination: its address, and the person it is deleted with.
    address = models.EmailField(blank=True)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    channel = models.CharField(max_length=8, choices=Channel)
    topic = models.CharField(max_length=8, choices=Topic, blank=True)
    kind = models.CharField(max_length=20)
    about = models.CharField(max_length=60)
    facts = models.JSONField(default=dict)

    state = models.CharField(max_length=8, choices=State, default=State.PENDING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When it should have gone out, and when it is next tried. A claim moves only the second.
    ready_at = models.DateTimeField()
    due_at = models.DateTimeField()
    # How late it already was when quiet hours moved `ready_at`.
    late_before = models.DurationField(default=timedelta)
    sent_at = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)
    # The service works, and the last failure was this destination's alone.
    put_off_by_mailbox = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [
            models.UniqueConstraint(fields=["about", "kind", "destination"], name="told_once")
        ]
        indexes = [models.Index(fields=["state", "due_at"], name="delivery_due")]

    def __str__(self) -> str:
        return f"{self.kind} by {self.channel}"

    @property
    def lateness(self) -> timedelta:
        waited = (self.sent_at or timezone.now()) - self.ready_at
        return self.late_before + max(waited, timedelta())
