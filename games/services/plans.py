"""Deciding ahead. A plan is private, so changing one publishes nothing."""

from collections import Counter
from collections.abc import Container, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput, Refused
from accounts.models import User
from games.bots.plans import PlannedCard, next_trick
from games.models import Game, Plan, Seat
from games.rules.cards import parse_card
from games.rules.moves import Action
from games.rules.view import SeatView
from games.selectors.state import intent_of, plan_of

from .base import lock_running, seat_of
from .turns import Turns


class StalePlan(Refused):
    """The game or the plan has moved on since the form was shown."""


@transaction.atomic
def set_orders(
    game: Game,
    user: User,
    *,
    roll_for_me: bool | None = None,
    orders: str | None = None,
    ranking: str | None = None,
) -> None:
    """They apply at once, also to a decision that is waiting now."""
    turns = Turns(lock_running(game))
    seat = seat_of(user, turns.seats)
    plan = plan_of(seat)
    if orders is not None and orders not in Plan.Orders.values:
        raise BadInput(_("There is no such order."))
    if ranking and sorted(ranking) != sorted(set(game.table.suits) - {seat.hand.team}):
        raise BadInput(_("The ranking must hold each of the other suits once."))
    for field, value in (("roll_for_me", roll_for_me), ("orders", orders), ("ranking", ranking)):
        if value is not None:
            setattr(plan, field, value)
    plan.save()
    turns.save()


@transaction.atomic
def add_card(game: Game, user: User, seen: str, card: str) -> None:
    plan, view, cards = _open(game, user, seen)
    _leave_this_trick_alone(view)
    try:
        planned = PlannedCard(next_trick(view) + len(cards), parse_card(card))
    except ValueError:
        raise BadInput(_("You don't hold that card.")) from None
    if len(cards) >= len(view.hand):
        raise BadInput(_("A plan can't be longer than your hand."))
    if planned.card not in view.hand:
        raise BadInput(_("You don't hold that card."))
    if not Counter(entry.card for entry in cards)[planned.card] < view.hand.count(planned.card):
        raise BadInput(_("That card is planned already."))
    _store(plan, view, [*cards, planned])


@transaction.atomic
def set_conditions(
    game: Game, user: User, seen: str, *, join_war: Container[int], ask_if_king: Container[int]
) -> None:
    """Each condition comes with the places in the plan that have it."""
    plan, view, cards = _open(game, user, seen)
    changed = [
        planned._replace(join_war=place in join_war, ask_if_king=place in ask_if_king)
        for place, planned in enumerate(cards)
    ]
    if changed[:1] != cards[:1]:
        _leave_this_trick_alone(view)
    if changed != cards:
        _store(plan, view, changed)


@transaction.atomic
def cancel_card(game: Game, user: User, seen: str, place: int) -> None:
    """Later cards move up a trick."""
    plan, view, cards = _open(game, user, seen)
    if not 0 <= place < len(cards):
        raise BadInput(_("There is no such card in your plan."))
    if place == 0:
        _leave_this_trick_alone(view)
    _store(plan, view, cards[:place] + cards[place + 1 :])


def plan_key(plan: Plan, view: SeatView) -> str:
    """What a form must quote, to show that it has seen this plan, for this seat and trick."""
    return f"{plan.seat_id}-{plan.revision}-{next_trick(view)}"


def _open(game: Game, user: User, seen: str) -> tuple[Plan, SeatView, list[PlannedCard]]:
    turns = Turns(lock_running(game))
    seat = seat_of(user, turns.seats)
    plan = plan_of(seat)
    view = turns.view(seat)
    if not seen.startswith(f"{seat.pk}-"):
        raise Refused(_("You can plan only for your own seat."))
    if seen != plan_key(plan, view):
        raise StalePlan(_("Your plan has changed since you saw it. Here it is as it is now."))
    return plan, view, list(intent_of(plan).cards)


def _leave_this_trick_alone(view: SeatView) -> None:
    """Or a tap that was meant to plan a card would play it."""
    if view.decision and view.decision.action is Action.PLAY:
        raise StalePlan(_("It is your turn now, so play the card yourself."))


def _store(plan: Plan, view: SeatView, cards: Sequence[PlannedCard]) -> None:
    plan.cards = [
        [trick, str(planned.card), planned.join_war, planned.ask_if_king]
        for trick, planned in enumerate(cards, next_trick(view))
    ]
    plan.revision += 1
    plan.save()
    # Whoever plans is still playing.
    Seat.objects.filter(pk=plan.seat_id).update(misses=0)
