"""The panel under the table: what I am asked, and what I have planned."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.bots.plans import Call, Intent, follow
from games.models import Seat
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.rules.moves import Action
from games.rules.view import SeatView
from games.selectors.notebook import marks_of
from games.selectors.state import intent_of, plan_key, plan_of

from .final_guesses import LastCall, last_call

_WATCHING_IS_ONE_PART_IN = 5


class HandCard(NamedTuple):
    card: Card
    is_ours: bool  # of the reader's own suit
    number: int | None  # in the plan, counted from 1


@dataclass(frozen=True)
class Planning:
    """The hand of a seat that is not awaited, where a tap plans a card."""

    key: str
    hand: tuple[HandCard, ...]
    planned: tuple[Card, ...]
    is_called_less: bool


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
    call: Call | None = None  # why, if they had decided ahead
    planning: Planning | None = None
    next_place: int | None = None  # in the hand, of the card that is planned to go next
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
    intent = intent_of(plan_of(seat))
    is_a_choice = prompt and view.decision and prompt.action != Action.ROLL
    decided = follow(intent, view) if is_a_choice else None
    deadline = prompt.deadline if prompt else visit.public.deadline
    marks = marks_of(seat)
    return MovePanel(
        deadline=deadline,
        prompt_key=prompt.key if prompt else "",
        seconds_left=_seconds_until(deadline) if prompt else None,
        is_rolled_at_deadline=prompt is not None and not visit.game.can_be_missed(prompt.action),
        on_autopilot=seat.has_stand_in,
        call=decided if isinstance(decided, Call) else None,
        planning=_planning(seat, intent, view) if view.hand and not prompt else None,
        next_place=next(
            (view.hand.index(one.card) for one in intent.cards if one.card in view.hand), None
        ),
        guesses=_guess_score(marks, view.teams) if view.teams else None,
        last_call=last_call(view, intent, marks),
    )


def _guess_score(marks: dict[int, str], teams: tuple[str, ...]) -> GuessScore:
    return GuessScore(sum(teams[seat] == suit for seat, suit in marks.items()), len(marks))


def _planning(seat: Seat, intent: Intent, view: SeatView) -> Planning:
    # A list for each, since a hand can hold the same card twice.
    numbers = defaultdict(list)
    for number, entry in reversed(list(enumerate(intent.cards, 1))):
        numbers[entry.card].append(number)
    hand = tuple(
        HandCard(card, card.suit == view.suit, numbers[card].pop() if numbers[card] else None)
        for card in view.hand
    )
    planned = tuple(entry.card for entry in intent.cards)
    return Planning(plan_key(seat, view), hand, planned, intent.only_when_it_matters)


def _seconds_until(deadline: datetime | None) -> int | None:
    return int((deadline - timezone.now()).total_seconds()) if deadline else None
