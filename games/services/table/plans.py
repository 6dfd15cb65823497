"""Choosing my next card ahead. A plan is private, so changing one publishes nothing."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.common.errors import AlreadySo, BadInput, Refused
from accounts.models import User
from games.bots.plans import PlannedCard, next_trick, with_next
from games.models import Game, Plan
from games.rules.cards import Card
from games.rules.moves import Action
from games.rules.view import SeatView
from games.selectors.state import as_stored, intent_of, plan_key, plan_of, seat_view, seats_of
from games.services.changes import changing_privately
from games.services.checks import require_running, seat_of


def plan_next(game: Game, user: User, seen: str, card: Card) -> None:
    """Make this the person's next card. `seen` is the plan's key, from the form."""
    with changing_privately(game) as game:
        plan, view = _plan_as_seen(game, user, seen, card)
        # The card would be played at once, and a tap that was meant to plan must never play.
        if view.decision and view.decision.action is Action.PLAY:
            raise Refused(_("It is your turn now, so play the card yourself."))
        if card not in view.hand:
            raise BadInput(_("You don't hold that card."))
        _store(plan, view, with_next(intent_of(plan).cards, card))


def clear(game: Game, user: User, seen: str) -> None:
    """Take every card out of the plan."""
    with changing_privately(game) as game:
        plan, view = _plan_as_seen(game, user, seen, None)
        _store(plan, view, [])


def _plan_as_seen(game: Game, user: User, seen: str, wanted: Card | None) -> tuple[Plan, SeatView]:
    """The person's plan, unless the form is stale, or its next card is the `wanted` already."""
    require_running(game)
    seats = seats_of(game)
    seat = seat_of(user, seats)
    view = seat_view(game, seats, seat)
    if not seen.startswith(f"{seat.pk}-"):
        raise Refused(_("You can choose only for your own seat."))
    if not seen.startswith(f"{seat.pk}-{next_trick(view)}-"):
        raise Refused(_("The game has moved on since you saw it. Here it is as it is now."))
    if next((one.card for one in intent_of(plan_of(seat)).cards), None) == wanted:
        raise AlreadySo
    if seen != plan_key(seat, view):
        raise Refused(_("Your choice has changed since you saw it. Here it is as it is now."))
    return plan_of(seat), view


def _store(plan: Plan, view: SeatView, cards: Sequence[PlannedCard]) -> None:
    plan.cards = as_stored(cards, first_trick=next_trick(view))
    plan.save()
