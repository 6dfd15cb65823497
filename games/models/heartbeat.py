"""The site's signs of life."""

from django.db import models


class Heartbeat(models.Model):
    """The one row from which the site learns that it has had an outage."""

    # When the scheduled sweep last ran in a worker.
    seen_at = models.DateTimeField()
    # When a web process last answered. Only a site with separate processes notes this.
    web_seen_at = models.DateTimeField(null=True)
    # Every outage before this moment has been given back to the clocks.
    counted_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"worker seen at {self.seen_at}"
