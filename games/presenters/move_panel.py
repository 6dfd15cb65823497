"""The panel under the table: what I am asked, and what I have planned."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.bots.plans import next_trick
from games.models import Plan
from games.rules.cards import Card
from games.rules.view import SeatView
from games.selectors.notebook import notebook_of
from games.selectors.state import plan_key, plan_of

from .plans import PlanEntry, plan_entries
from .visit import Visit

_WATCHING_IS_ONE_PART_IN = 5


class HandCard(NamedTuple):
    card: Card
    is_planned: bool


@dataclass(frozen=True)
class Planning:
    """The hand of a seat that is not awaited, where a tap plans a card."""

    key: str
    hand: tuple[HandCard, ...]
    planned: list[PlanEntry]
    next_trick: int | None  # the one that a tap would plan for, counted from 1


@dataclass(frozen=True)
class GuessScore:
    right: int
    made: int


@dataclass(frozen=True)
class MovePanel:
    """What the reader is asked and has planned. A spectator's has only the deadline."""

    deadline: datetime | None
    prompt_key: str = ""
    seconds_left: int | None = None
    on_autopilot: bool = False
    has_missed_turn: bool = False
    has_orders: bool = False
    next_planned_card: Card | None = None
    planning: Planning | None = None
    guesses: GuessScore | None = None

    @property
    def form_id(self) -> str:
        """The id of the move's form. It is new for each prompt, so that no pick carries over."""
        return f"answer-{self.prompt_key}"

    @property
    def key(self) -> str:
        """What the panel is for. While that is the same, the show leaves the panel alone."""
        if self.planning:
            return f"planning-{len(self.planning.hand)}"
        return self.prompt_key

    @property
    def seconds_to_watch(self) -> int | None:
        """How long the show may keep me from a turn that has a running clock."""
        if self.seconds_left is None:
            return None
        return max(self.seconds_left, 0) // _WATCHING_IS_ONE_PART_IN


def move_panel(visit: Visit) -> MovePanel:
    seat = visit.seat
    if not seat:
        return MovePanel(visit.at_version.deadline)
    view = visit.view
    prompt = visit.at_version.prompts.get(seat.number)
    plan = plan_of(seat)
    planned = plan_entries(plan)
    deadline = prompt.deadline if prompt else visit.at_version.deadline
    return MovePanel(
        deadline=deadline,
        prompt_key=prompt.key if prompt else "",
        seconds_left=_seconds_until(deadline) if prompt else None,
        on_autopilot=bool(seat.autopilot),
        has_missed_turn=bool(seat.misses) and not seat.autopilot,
        has_orders=plan.orders != Plan.Orders.ASK,
        next_planned_card=planned[0].card if planned else None,
        planning=_planning(plan, planned, view) if view.hand and not prompt else None,
        guesses=GuessScore(*notebook_of(seat).score(view.teams)) if view.teams else None,
    )


def _planning(plan: Plan, planned: list[PlanEntry], view: SeatView) -> Planning:
    # Counted, since a hand can hold the same card twice.
    unplanned = Counter(view.hand) - Counter(entry.card for entry in planned)
    hand = []
    for card in view.hand:
        hand.append(HandCard(card, is_planned=unplanned[card] <= 0))
        unplanned[card] -= 1
    has_room = len(planned) < len(hand)
    return Planning(
        key=plan_key(plan, view),
        hand=tuple(hand),
        planned=planned,
        next_trick=next_trick(view) + len(planned) + 1 if has_room else None,
    )


def _seconds_until(deadline: datetime | None) -> int | None:
    return int((deadline - timezone.now()).total_seconds()) if deadline else None
