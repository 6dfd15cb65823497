"""The counts behind the rate limits."""

from django.db import models


class Tally(models.Model):
    """How often somebody has done something that is limited, in the current period."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)
