"""What the served tests do in the site's own process."""

from django.utils import timezone

from games.models import Prompt


def run_out_the_clocks():
    return Prompt.objects.exclude(deadline=None).update(deadline=timezone.now())
