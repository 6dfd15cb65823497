"""People: accounts and guests."""

import secrets
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.delivery.quiet_hours import QuietHours

from .look import Colour, Emblem, Look

NAME_LENGTH = 40


def new_key() -> str:
    return secrets.token_hex(12)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return super().get_by_natural_key((username or "").strip().lower())

    def lock(self, user: "User") -> "User | None":
        """Lock a person's row until the transaction ends, and give it as stored, if it still is.

        Take this lock before any game's lock: see `games/services/changes.py`.
        """
        return self.select_for_update(no_key=True).filter(pk=user.pk).first()

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        """An account whose address is taken on trust, as on the command line."""
        email = email.strip().lower()
        fields.setdefault("name", email.partition("@")[0][:NAME_LENGTH])
        user = self.model(email=email, **fields)
        user.set_password(password)
        user.save()
        user.emailaddress_set.create(email=email, verified=True, primary=True)  # type: ignore[attr-defined]
        user.destinations.create(channel="email", address=email, confirmed=True)
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    """A person. A guest is one with no sign-in address, who comes back by personal link."""

    class Theme(models.TextChoices):
        SYSTEM = "system", _("As my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    code = models.CharField(max_length=24, unique=True, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    email = models.EmailField(_("email address"), unique=True, null=True, blank=True)
    link_key = models.CharField(max_length=24, default=new_key, editable=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    language = models.CharField(max_length=8, blank=True)
    # The language of the device that they last acted on, used while `language` is empty.
    device_language = models.CharField(max_length=8, blank=True, default="", editable=False)
    time_zone = models.CharField(max_length=64, blank=True)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, default=Theme.SYSTEM)
    four_colours = models.BooleanField(_("four-colour deck"), default=True)
    wants_lessons = models.BooleanField(_("explain the game as I play"), default=True)
    lessons_learned = models.JSONField(default=list, editable=False)
    # How their next games over days begin. None until they have said.
    only_when_it_matters = models.BooleanField(null=True, editable=False)
    # The look for their next seats. What is empty, the table chooses.
    colour = models.CharField(max_length=12, choices=Colour, blank=True, default="")
    emblem = models.CharField(max_length=12, choices=Emblem, blank=True, default="")
    quiet_from = models.TimeField(_("quiet from"), null=True, blank=True)
    quiet_until = models.TimeField(_("quiet until"), null=True, blank=True)
    away_until = models.DateTimeField(null=True, editable=False)
    # "channel:topic" pairs. What is off is listed, so that a new topic starts as on.
    unwanted = models.JSONField(default=list, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        permissions = [("block_user", "Can block and unblock people")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return not self.email

    @property
    def look(self) -> Look:
        return Look(self.colour, self.emblem)

    @property
    def notice_language(self) -> str:
        return self.language or self.device_language

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def quiet_hours(self) -> QuietHours | None:
        if self.quiet_from is None or self.quiet_until is None:
            return None
        return QuietHours(self.quiet_from, self.quiet_until, self.zone)

    @property
    def is_away(self) -> bool:
        return bool(self.away_until and self.away_until > timezone.now())

    def wants(self, channel: str, topic: str) -> bool:
        return self.is_active and f"{channel}:{topic}" not in self.unwanted

    def get_short_name(self) -> str:
        return self.name

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        # With the link key in it, revoking a link also signs out whoever has used that link.
        value = self.password + self.link_key
        return salted_hmac("accounts.session", value, secret, algorithm="sha256").hexdigest()
