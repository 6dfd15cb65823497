"""Planning cards and war choices ahead. A plan is private, so changing one publishes nothing."""

from collections import Counter
from collections.abc import Container, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.common.errors import BadInput, Refused
from accounts.models import User
from games.bots.plans import Guard, PlannedCard, in_shedding_order, next_trick
from games.models import Game, Plan
from games.rules.cards import Card, parse_card
from games.rules.moves import Action
from games.rules.view import SeatView
from games.selectors.state import as_stored, intent_of, plan_key, plan_of, seat_view, seats_of
from games.services.changes import changing_privately
from games.services.checks import require_running, require_seat, seat_of

from .move_batch import MoveBatch


class StalePlan(Refused):
    """The game or the plan has moved on since the form was shown."""


def set_orders(
    game: Game,
    user: User,
    *,
    roll_for_me: bool | None = None,
    orders: str | None = None,
    ranking: str | None = None,
) -> None:
    """Store the standing orders that are given, and let them answer a decision that is waiting."""
    with changing_privately(game) as game:
        require_running(game)
        seat = require_seat(game, user)
        if orders is not None and orders not in Plan.Orders.values:
            raise BadInput(_("There is no such order."))
        if ranking and sorted(ranking) != sorted(set(game.table.suits) - {seat.hand.team}):
            raise BadInput(_("The ranking must hold each of the other suits once."))
        plan = plan_of(seat)
        if roll_for_me is not None:
            plan.roll_for_me = roll_for_me
        if orders is not None:
            plan.orders = orders
        if ranking is not None:
            plan.ranking = ranking
        plan.save()
        MoveBatch(game).save()


def revise(
    game: Game,
    user: User,
    *,
    seen: str | None,
    join_war: Container[int],
    ask_if_king: Container[int],
    roll_for_me: bool,
    orders: str | None,
    ranking: str,
) -> None:
    """Save the plan form: the standing orders, and the conditions on the planned cards.

    `seen` is the plan's key from the form. If it is out of date, the orders are still saved, and
    `StalePlan` is raised afterwards. Any other refusal saves nothing.
    """
    stale = None
    with transaction.atomic():
        try:
            if seen is not None:
                set_conditions(game, user, seen, join_war=join_war, ask_if_king=ask_if_king)
        except StalePlan as refusal:
            stale = refusal
        set_orders(game, user, roll_for_me=roll_for_me, orders=orders, ranking=ranking)
    if stale:
        raise stale


def add_card(game: Game, user: User, seen: str, card: str, guard: str) -> None:
    """Plan a card for the first trick that has none. `seen` is the plan's key, from the form."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        _refuse_on_own_turn(view)
        chosen = _read_card(card)
        if len(cards) >= len(view.hand):
            raise BadInput(_("A plan can't be longer than your hand."))
        if chosen not in view.hand:
            raise BadInput(_("You don't hold that card."))
        if chosen not in _unplanned(view, cards):
            raise BadInput(_("That card is planned already."))
        _store(plan, view, [*cards, PlannedCard(0, chosen, guard=_read_guard(guard))])


def plan_whole_hand(game: Game, user: User, seen: str) -> None:
    """Plan every card that is not planned yet, and have the person asked whenever one matters."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        _refuse_on_own_turn(view)
        # A plan that was stored without a guard may name a card that has gone since.
        held = [planned for planned in cards if planned.card in view.hand]
        rest = in_shedding_order(_unplanned(view, held).elements(), view.suit)
        whole = [*held, *(PlannedCard(0, card) for card in rest)][: len(view.hand)]
        plan.guard = Guard.ASK
        _store(plan, view, [planned._replace(guard=Guard.ASK) for planned in whole])


def put_first(game: Game, user: User, seen: str, card: str) -> None:
    """Make a planned card the next to be played. Those that were before it move down a trick."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        _refuse_on_own_turn(view)
        # If the plan has this card twice, the person can't mean the copy that is already first.
        place = next((place for place in _places_of(card, cards) if place > 0), 0)
        cards.insert(0, cards.pop(place))
        _store(plan, view, cards)


def move_up(game: Game, user: User, seen: str, place: int) -> None:
    """Swap a planned card with the one before it."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        if not 0 < place < len(cards):
            raise BadInput(_("There is no such card in your plan."))
        if place == 1:
            _refuse_on_own_turn(view)
        cards.insert(place - 1, cards.pop(place))
        _store(plan, view, cards)


def set_guard(game: Game, user: User, seen: str, guard: str) -> None:
    """Give all the planned cards this guard, and offer it for the person's next plans."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        _refuse_on_own_turn(view)
        plan.guard = _read_guard(guard)
        _store(plan, view, [planned._replace(guard=plan.guard) for planned in cards])


def set_conditions(
    game: Game, user: User, seen: str, *, join_war: Container[int], ask_if_king: Container[int]
) -> None:
    """Set the planned cards' conditions. Each is given as the places that it applies to."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        changed = [
            planned._replace(join_war=place in join_war, ask_if_king=place in ask_if_king)
            for place, planned in enumerate(cards)
        ]
        if changed[:1] != cards[:1]:
            _refuse_on_own_turn(view)
        if changed != cards:
            _store(plan, view, changed)


def cancel_card(game: Game, user: User, seen: str, place: int) -> None:
    """Take a card out of the plan. Those after it move up a trick."""
    with changing_privately(game) as game:
        plan, view, cards = _plan_as_seen(game, user, seen)
        if not 0 <= place < len(cards):
            raise BadInput(_("There is no such card in your plan."))
        if place == 0:
            _refuse_on_own_turn(view)
        _store(plan, view, cards[:place] + cards[place + 1 :])


def clear(game: Game, user: User, seen: str) -> None:
    """Take every card out of the plan."""
    with changing_privately(game) as game:
        plan, view, _cards = _plan_as_seen(game, user, seen)
        _store(plan, view, [])


def _read_card(card: str) -> Card:
    try:
        return parse_card(card)
    except ValueError:
        raise BadInput(_("You don't hold that card.")) from None


def _read_guard(guard: str) -> Guard:
    try:
        return Guard(guard)
    except ValueError:
        raise BadInput(_("There is no such order.")) from None


def _places_of(card: str, cards: Sequence[PlannedCard]) -> list[int]:
    wanted = _read_card(card)
    if not (places := [place for place, planned in enumerate(cards) if planned.card == wanted]):
        raise BadInput(_("There is no such card in your plan."))
    return places


def _unplanned(view: SeatView, cards: Sequence[PlannedCard]) -> Counter[Card]:
    return Counter(view.hand) - Counter(planned.card for planned in cards)


def _plan_as_seen(game: Game, user: User, seen: str) -> tuple[Plan, SeatView, list[PlannedCard]]:
    """Return the person's plan, view and planned cards. Refuse if `seen` is not the plan's key."""
    require_running(game)
    seats = seats_of(game)
    seat = seat_of(user, seats)
    plan = plan_of(seat)
    view = seat_view(game, seats, seat)
    if not seen.startswith(f"{seat.pk}-"):
        raise Refused(_("You can plan only for your own seat."))
    if seen != plan_key(plan, view):
        raise StalePlan(_("Your plan has changed since you saw it. Here it is as it is now."))
    return plan, view, list(intent_of(plan).cards)


def _refuse_on_own_turn(view: SeatView) -> None:
    """Refuse to plan for a trick that waits for this seat: the card would be played at once."""
    if view.decision and view.decision.action is Action.PLAY:
        raise StalePlan(_("It is your turn now, so play the card yourself."))


def _store(plan: Plan, view: SeatView, cards: Sequence[PlannedCard]) -> None:
    plan.cards = as_stored(cards, first_trick=next_trick(view))
    plan.revision += 1
    plan.save()
