"""What the site knows of itself: its signs of life, and whether its address works."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

# How long one visitor from outside outweighs the site's own failure to reach its address.
VISIT_COUNTS_FOR = timedelta(minutes=5)


class Heartbeat(models.Model):
    """The one row from which the site learns that it has had an outage."""

    # When the scheduled sweep last ran in a worker.
    seen_at = models.DateTimeField()
    # When a web process last answered. Only a site with separate processes notes this.
    web_seen_at = models.DateTimeField(null=True)
    # Every outage before this moment has been given back to the clocks.
    counted_until = models.DateTimeField(null=True)


class Address(models.Model):
    """An address that the site is or was served at, with the result of its latest check."""

    url = models.CharField(max_length=300, primary_key=True)
    checked_at = models.DateTimeField(null=True)
    worked_at = models.DateTimeField(null=True)
    # Some networks never let a machine fetch its own address, and there a failure means nothing.
    was_fetched = models.BooleanField(default=False)
    is_failing = models.BooleanField(default=False)
    # When a request from outside last arrived although the checks were failing.
    visited_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.url

    @property
    def cut_off_since(self) -> datetime | None:
        """When friends could last reach the site, if they can't now."""
        is_visited = self.visited_at and abs(timezone.now() - self.visited_at) < VISIT_COUNTS_FOR
        if not self.is_failing or is_visited:
            return None
        return self.visited_at or self.worked_at
