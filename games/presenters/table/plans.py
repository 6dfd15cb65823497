"""What a player has decided ahead, and the page where they change it."""

from dataclasses import dataclass
from itertools import permutations

from accounts.common.edits import Values
from games import words
from games.models import Plan
from games.presenters.visit import Visit
from games.rules.cards import Card
from games.selectors.state import intent_of, plan_key, plan_of


@dataclass(frozen=True)
class PlanEntry:
    place: int  # in the plan, which is how a form names it
    trick: int  # counted from 1
    card: Card
    join_war: bool
    ask_if_king: bool
    guard: str

    @property
    def guard_label(self) -> str:
        return str(Plan.IfItMatters(self.guard).label)

    @property
    def has_conditions(self) -> bool:
        return self.join_war or self.ask_if_king


@dataclass(frozen=True)
class PlanChoice:
    value: str
    label: str
    is_chosen: bool


@dataclass(frozen=True)
class PlanPage:
    key: str
    planned: list[PlanEntry]
    rolls_for_me: bool
    orders: list[PlanChoice]
    rankings: list[PlanChoice]

    @property
    def has_conditions(self) -> bool:
        return any(entry.has_conditions for entry in self.planned)

    @property
    def stored(self) -> Values:
        """The plan as its form would post it."""
        ranking = [choice.value for choice in self.rankings if choice.is_chosen]
        return {
            "join_war": [str(entry.place) for entry in self.planned if entry.join_war],
            "ask_if_king": [str(entry.place) for entry in self.planned if entry.ask_if_king],
            "roll_for_me": ["on"] if self.rolls_for_me else [],
            "orders": [order.value for order in self.orders if order.is_chosen],
            "ranking": ranking or [""],
        }


def plan_entries(plan: Plan) -> list[PlanEntry]:
    return [
        PlanEntry(place, trick + 1, card, join_war, ask_if_king, guard)
        for place, (trick, card, join_war, ask_if_king, guard) in enumerate(intent_of(plan).cards)
    ]


def guard_choices(chosen: str) -> tuple[PlanChoice, ...]:
    return tuple(PlanChoice(guard, str(guard.label), guard == chosen) for guard in Plan.IfItMatters)


def plan_page(visit: Visit) -> PlanPage:
    plan = plan_of(visit.own_seat)
    rivals = [suit for suit in visit.game.table.suits if suit != visit.view.suit]
    rankings = map("".join, permutations(rivals)) if len(rivals) > 1 else ()
    return PlanPage(
        key=plan_key(plan, visit.view),
        planned=plan_entries(plan),
        rolls_for_me=plan.roll_for_me,
        orders=[PlanChoice(order, str(order.label), order == plan.orders) for order in Plan.Orders],
        rankings=[
            PlanChoice(suits, " › ".join(map(words.suit_name, suits)), suits == plan.ranking)
            for suits in rankings
        ],
    )
