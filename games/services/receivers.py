"""What follows at the tables from something that happens to a person or their notices."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.common.limits import Limit
from accounts.delivery.courier import running_late
from accounts.delivery.destinations import became_reachable, quiet_hours_changed
from accounts.models import Delivery, User
from games.models import Prompt
from games.notices import queue
from games.selectors.mine import awaiting, awaiting_games

from . import clock
from .base import lock, publish

# Once a turn, or moving the quiet hours along would stop a clock for ever.
RETIMINGS = Limit("retimings", 1, timedelta(days=30))


@receiver(became_reachable)
def tell_again(user: User, **signal: Any) -> None:
    """A newly confirmed address hears of the turns that were already waiting."""
    for prompt in awaiting(user).select_related("game", "seat"):
        queue.ask(prompt.game, [prompt.seat])


@receiver(quiet_hours_changed)
def follow_quiet_hours(user: User, **signal: Any) -> None:
    """Called with the new hours on `user`, while the database still has the old ones."""
    for game_pk in sorted(awaiting_games(user.pk)):
        game = lock(game_pk)
        prompt = game.prompts.filter(seat__user=user, deadline__isnull=False).first()
        if prompt and RETIMINGS.allows(prompt.key):
            clock.stop(game, prompt)
            prompt.seat.user = user
            clock.resume(game, prompt)
            prompt.save()
            publish(game)


@receiver(running_late)
@transaction.atomic
def give_time_back(delivery: Delivery, **signal: Any) -> None:
    """Before the notice is composed, so that it names the true deadline."""
    if delivery.kind != "turn":
        return
    asked = Prompt.objects.filter(seat=delivery.facts["seat"], turn=delivery.facts["turn"])
    for game in map(lock, asked.values_list("game", flat=True)):
        if (prompt := asked.first()) and clock.make_up_for_late_notice(game, prompt):
            publish(game)
