"""The panel under the table: what I am asked, and what I have planned."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.bots.plans import Guard, better_card, is_king_down
from games.models import Plan
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.rules.moves import Action
from games.rules.view import SeatView
from games.selectors.notebook import marks_of
from games.selectors.state import plan_key, plan_of

from .final_guesses import LastCall, last_call
from .plans import PlanChoice, PlanEntry, guard_choices, plan_entries

_WATCHING_IS_ONE_PART_IN = 5


class HandCard(NamedTuple):
    card: Card
    is_ours: bool  # of the reader's own suit
    number: int | None  # in the plan, counted from 1


class Overtaken(NamedTuple):
    """A planned card that was not played, so that its owner is asked."""

    card: Card
    better: Card | None
    for_a_king: bool


@dataclass(frozen=True)
class Planning:
    """The hand of a seat that is not awaited, where a tap plans a card."""

    key: str
    hand: tuple[HandCard, ...]
    planned: list[PlanEntry]
    guard: str  # for a card that is planned now

    @property
    def next(self) -> PlanEntry | None:
        return self.planned[0] if self.planned else None

    @property
    def has_room(self) -> bool:
        """Whether there is a choice left to plan. A last card plays itself."""
        return len(self.hand) > 1 and len(self.planned) < len(self.hand)

    @property
    def guards(self) -> tuple[PlanChoice, ...]:
        return guard_choices(self.next.guard if self.next else self.guard)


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
    is_rolled_at_deadline: bool = False
    on_autopilot: bool = False
    has_orders: bool = False
    overtaken: Overtaken | None = None
    planning: Planning | None = None
    guesses: GuessScore | None = None
    last_call: LastCall | None = None  # for their guesses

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
        return MovePanel(visit.public.deadline)
    view = visit.view
    prompt = visit.public.asked.get(seat.number)
    plan = plan_of(seat)
    planned = plan_entries(plan)
    deadline = prompt.deadline if prompt else visit.public.deadline
    marks = marks_of(seat)
    return MovePanel(
        deadline=deadline,
        prompt_key=prompt.key if prompt else "",
        seconds_left=_seconds_until(deadline) if prompt else None,
        is_rolled_at_deadline=prompt is not None and not visit.game.can_be_missed(prompt.action),
        on_autopilot=seat.has_stand_in,
        has_orders=plan.orders != Plan.Orders.ASK,
        overtaken=_overtaken(planned[0], view) if planned and prompt else None,
        planning=_planning(plan, planned, view) if view.hand and not prompt else None,
        guesses=_guess_score(marks, view.teams) if view.teams else None,
        last_call=last_call(view, (entry.card for entry in planned), marks),
    )


def _guess_score(marks: dict[int, str], teams: tuple[str, ...]) -> GuessScore:
    return GuessScore(sum(teams[seat] == suit for seat, suit in marks.items()), len(marks))


def _planning(plan: Plan, planned: list[PlanEntry], view: SeatView) -> Planning:
    # A list for each, since a hand can hold the same card twice.
    numbers = defaultdict(list)
    for entry in reversed(planned):
        numbers[entry.card].append(entry.place + 1)
    hand = tuple(
        HandCard(card, card.suit == view.suit, numbers[card].pop() if numbers[card] else None)
        for card in view.hand
    )
    return Planning(plan_key(plan, view), hand, planned, plan.guard)


def _overtaken(entry: PlanEntry, view: SeatView) -> Overtaken | None:
    if not (view.decision and view.decision.action is Action.PLAY):
        return None
    is_held = entry.card in view.hand
    better = better_card(view, entry.card) if is_held and entry.guard == Guard.ASK else None
    for_a_king = entry.ask_if_king and is_king_down(view)
    return (
        Overtaken(entry.card, better, for_a_king) if better or for_a_king or not is_held else None
    )


def _seconds_until(deadline: datetime | None) -> int | None:
    return int((deadline - timezone.now()).total_seconds()) if deadline else None
