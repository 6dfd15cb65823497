"""What follows at the tables from something that happens to a person's notices."""

from datetime import timedelta

from accounts.common.limits import Limit
from accounts.delivery.kinds import NoticeKind
from accounts.models import Delivery, User
from games.models import Prompt
from games.notices import queue
from games.notices.payloads import PromptPayload
from games.selectors.mine import awaiting, awaiting_games

from . import clock
from .changes import changing

# Once a turn, or moving the quiet hours along would stop a clock for ever.
RETIMINGS = Limit("retimings", 1, timedelta(days=30))


class GameDeliveryHooks:
    """The games' side of `accounts.delivery.hooks.DeliveryHooks`."""

    def became_reachable(self, user: User) -> None:
        """Tell a newly confirmed address of the turns that were already waiting."""
        for prompt in awaiting(user).select_related("game", "seat"):
            queue.ask(prompt.game, [prompt.seat])

    def quiet_hours_changed(self, user: User, before: User) -> None:
        """Stop the person's clocks under the old hours, and start them again under the new."""
        for game_pk in sorted(awaiting_games(user.pk)):
            with changing(game_pk) as game:
                prompt = game.prompts.filter(seat__user=user, deadline__isnull=False).first()
                if prompt and RETIMINGS.allows(prompt.key):
                    prompt.seat.user = before
                    clock.stop(game, prompt)
                    prompt.seat.user = user
                    clock.resume(game, prompt)
                    prompt.save()

    def running_late(self, delivery: Delivery) -> None:
        """Give back the time that a late turn notice has cost, before it names a deadline."""
        if delivery.kind != NoticeKind.TURN:
            return
        payload = PromptPayload.from_facts(delivery.facts)
        asked = Prompt.objects.filter(seat=payload.seat, turn=payload.turn)
        for game_pk in asked.values_list("game", flat=True):
            with changing(game_pk) as game:
                # Read again, since it may have been answered before the lock was ours.
                if prompt := asked.first():
                    clock.make_up_for_late_notice(game, prompt)
