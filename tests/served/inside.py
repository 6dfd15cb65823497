"""What the served tests do in the site's own process."""

from django.db.models import F
from django.utils import timezone

from accounts.delivery import courier
from accounts.models import Delivery
from games.models import Game, Prompt
from tests.support.positions import skip_until


def run_out_the_clocks():
    return Prompt.objects.exclude(deadline=None).update(deadline=timezone.now())


def let_a_lease_pass():
    """By exactly one lease, so a claim that lasted longer would still hold."""
    pending = Delivery.objects.filter(state="pending")
    return pending.update(due_at=F("due_at") - courier.LEASE)


def skip_to_the_last_trick():
    for game in Game.objects.filter(status="running"):
        skip_until(game, lambda state: len(state.tricks) >= state.table.tricks - 1)
