"""Hooks through which the delivery of a person's notices affects their tables."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.delivery.kinds import NoticeKind
from accounts.models import Delivery, User
from games.models import Prompt
from games.notices import queue
from games.notices.payloads import PromptPayload
from games.selectors.health import cut_off_since
from games.selectors.my_games import awaiting, awaiting_games

from .changes import changing, changing_privately
from .table import clock


class GameDeliveryHooks:
    """The games' side of `accounts.delivery.hooks.DeliveryHooks`."""

    def became_reachable(self, user: User) -> None:
        """Tell a newly confirmed address of the turns that were already waiting."""
        for prompt in awaiting(user).select_related("game", "seat"):
            queue.ask(prompt.game, [prompt.seat])

    def quiet_hours_changed(self, user: User, before: User) -> bool:
        """Apply new quiet hours to the person's clocks. Return whether all follow them."""
        followed = []
        hours = (before.quiet_hours, user.quiet_hours)
        for game_pk in sorted(awaiting_games(user.pk)):
            with changing(game_pk) as game:
                prompt = game.prompts.filter(seat__user=user, deadline__isnull=False).first()
                if prompt and game.quiet_allowance:
                    followed.append(clock.change_quiet_hours(game, prompt, *hours))
        return all(followed)

    def links_work(self) -> bool:
        return not cut_off_since()

    def running_late(self, delivery: Delivery) -> None:
        """Give back the time that a late turn notice has cost, before it names a deadline."""
        if delivery.kind != NoticeKind.TURN:
            return
        asked = _prompt_behind(delivery)
        for game_pk in asked.values_list("game", flat=True):
            with changing_privately(game_pk) as game:
                # Read again, since it may have been answered before the lock was ours.
                if prompt := asked.first():
                    clock.make_up_for_late_notice(game, prompt)

    def clock_runs_from(self, delivery: Delivery, now: datetime) -> datetime | None:
        prompt = _prompt_behind(delivery).select_related("game", "seat__user").first()
        return clock.runs_from(prompt.game, prompt, now) if prompt else None


def _prompt_behind(delivery: Delivery) -> QuerySet[Prompt]:
    payload = PromptPayload.from_facts(delivery.facts)
    return Prompt.objects.filter(seat=payload.seat, turn=payload.turn)
