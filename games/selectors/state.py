"""From stored rows to the rules' values."""

from collections.abc import Sequence

from django.db.models import QuerySet

from accounts.prepared import prepared
from games.bots.plans import Intent, PlannedCard
from games.models import Game, Plan, Prompt, Seat
from games.rules.cards import CARDS, read_cards
from games.rules.chance import Chance
from games.rules.deal import Deal
from games.rules.record import Record
from games.rules.snapshot import read_state
from games.rules.state import GameState
from games.rules.view import SeatView, view_of


def seats_of(game: Game) -> list[Seat]:
    seats = _seats(game.pk)
    for seat in seats:
        seat.game = game
    return seats


@prepared
def _seats(game: int) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game).select_related("hand", "prompt", "plan")


@prepared
def seat_at(code: str, user: int) -> QuerySet[Seat]:
    """The person's seat at a table, if they have one, with its game."""
    seats = Seat.objects.filter(game__code=code, user=user).order_by()
    return seats.select_related("game", "hand", "prompt", "plan")


def state_of(game: Game, seats: Sequence[Seat]) -> GameState:
    teams = (seat.hand.team for seat in seats)
    return read_state(game.snapshot, game.table, teams, (read_cards(s.hand.cards) for s in seats))


def seat_view(game: Game, seats: Sequence[Seat], seat: Seat | None) -> SeatView:
    return view_of(state_of(game, seats), seat.number if seat else None)


def deal_of(game: Game, seats: Sequence[Seat]) -> Deal:
    teams = tuple(seat.hand.team for seat in seats)
    hands = tuple(read_cards(seat.hand.dealt) for seat in seats)
    return Deal(game.table, game.dealer, teams, hands)


def chance_of(game: Game, seats: Sequence[Seat]) -> Chance:
    return Chance(game.seed, tuple(seat.contribution for seat in seats))


def record_of(game: Game, seats: Sequence[Seat]) -> Record:
    moves = tuple(move.as_made for move in game.moves.defer("events"))
    return Record(deal_of(game, seats), moves, chance_of(game, seats) if game.seed else None)


def prompt_of(seat: Seat) -> Prompt | None:
    """None also for one that has been answered since the seat was loaded."""
    prompt = getattr(seat, "prompt", None)
    return prompt if prompt and prompt.turn == seat.hand.turn else None


def plan_of(seat: Seat) -> Plan:
    """An unsaved, empty one for a seat that has planned nothing."""
    return getattr(seat, "plan", None) or Plan(seat=seat)


def intent_of(plan: Plan) -> Intent:
    cards = tuple(PlannedCard(trick, CARDS[card], *rest) for trick, card, *rest in plan.cards)
    return Intent(cards, plan.orders, plan.ranking)
