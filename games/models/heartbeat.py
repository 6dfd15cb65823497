"""The worker's sign of life."""

from django.db import models


class Heartbeat(models.Model):
    """One row: when beat's sweep last reached a worker."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"worker seen at {self.seen_at}"
