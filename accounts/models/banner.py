"""What an admin has to say to all players."""

from django.core.cache import caches
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language

_REMEMBERED = "banners"
# Every page asks, so a process reads them only this often.
REMEMBERED_SECONDS = 10


class Banner(models.Model):
    LENGTH = 300

    text = models.CharField(
        max_length=LENGTH, help_text=f"Plain text, up to {LENGTH} characters. The newest is shown."
    )
    text_nb = models.CharField(
        "in Norwegian",
        max_length=LENGTH,
        blank=True,
        help_text="Without this, everybody reads the text above.",
    )
    until = models.DateTimeField(
        null=True, blank=True, help_text="Without this, it is shown until it is deleted."
    )
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.text

    @property
    def in_readers_language(self) -> str:
        return (get_language() == "nb" and self.text_nb) or self.text

    @property
    def is_over(self) -> bool:
        return bool(self.until and self.until <= timezone.now())

    @classmethod
    def current(cls) -> "Banner | None":
        newest_first = cls.objects.exclude(until__lte=timezone.now()).order_by("-changed_at")
        known = caches["local"].get_or_set(
            _REMEMBERED, lambda: list(newest_first), REMEMBERED_SECONDS
        )
        return next((banner for banner in known or () if not banner.is_over), None)

    @staticmethod
    def forget() -> None:
        """Have this process read the banners anew."""
        caches["local"].delete(_REMEMBERED)
