"""What the database remembers of the site that it belongs to."""

from django.db import models


class KeyFingerprint(models.Model):
    """The hash of one of the site's keys, by which a start knows that it has the right key."""

    setting = models.CharField(max_length=20, primary_key=True)
    digest = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
