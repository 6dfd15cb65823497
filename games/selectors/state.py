"""Reading a game's stored rows, and turning them into the values that the rules use."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from games.bots.plans import Intent, PlannedCard, next_trick
from games.models import Asking, Game, Hand, Plan, Prompt, Seat
from games.models.move import as_made
from games.rules.cards import CARDS, read_cards
from games.rules.chance import Chance
from games.rules.deal import Deal
from games.rules.record import Record
from games.rules.snapshot import read_state
from games.rules.state import GameState
from games.rules.view import SeatView, view_of


def seats_of(game: Game) -> list[Seat]:
    """A game's seats by number, each with its hand, prompt, plan and guesses."""
    joined = Seat.objects.select_related("hand", "prompt", "plan", "notebook")
    seats = list(joined.defer("notebook__text").filter(game=game.pk))
    for seat in seats:
        seat.game = game
    return seats


def own_seat(code: str, user: int) -> Seat | None:
    """The person's seat at a table, if they have one, with its game, plan and guesses."""
    seats = Seat.objects.select_related("game", "plan", "notebook").defer("notebook__text")
    return next(iter(seats.filter(game__code=code, user=user).order_by()), None)


def state_of(game: Game, seats: Sequence[Seat]) -> GameState:
    """The game as its row has it, even if the seats were read some moves later."""
    return _state(game, [seat.hand for seat in seats])


def read_state_of(game: Game) -> GameState:
    """The same, for a reader who needs no more of the seats than their hands."""
    return _state(game, list(Hand.objects.filter(seat__game=game.pk).order_by("seat__number")))


def _state(game: Game, hands: Sequence[Hand]) -> GameState:
    teams = (hand.team for hand in hands)
    state = read_state(game.snapshot, game.table, teams, (read_cards(hand.cards) for hand in hands))
    if sum(hand.turn for hand in hands) == game.move_count:
        return state
    held = [list(read_cards(hand.dealt)) for hand in hands]
    for play in chain(*(trick.plays for trick in state.tricks), state.plays):
        held[play.seat].remove(play.card)
    return replace(state, hands=tuple(map(tuple, held)))


def are_of_one_moment(game: Game, seats: Sequence[Seat]) -> bool:
    """Whether no move came between reading the game and its seats. One can, without a lock."""
    return sum(seat.hand.turn for seat in seats) == game.move_count


def seat_view(game: Game, seats: Sequence[Seat], seat: Seat | None) -> SeatView:
    """What a seat may see, or with None what a spectator may."""
    return view_of(state_of(game, seats), seat.number if seat else None)


def deal_of(game: Game, seats: Sequence[Seat]) -> Deal:
    teams = tuple(seat.hand.team for seat in seats)
    hands = tuple(read_cards(seat.hand.dealt) for seat in seats)
    return Deal(game.table, game.dealer, teams, hands)


def chance_of(game: Game, seats: Sequence[Seat]) -> Chance:
    return Chance(game.seed, tuple(seat.contribution for seat in seats))


def record_of(game: Game, seats: Sequence[Seat]) -> Record:
    rows = game.moves.values_list("seat", "action", "value")
    moves = tuple(as_made(*row) for row in rows)
    return Record(deal_of(game, seats), moves, chance_of(game, seats) if game.seed else None)


def prompt_of(seat: Seat) -> Prompt | None:
    """What the seat is asked, unless that has been answered since the seat was loaded."""
    prompt = getattr(seat, "prompt", None)
    return prompt if prompt and prompt.turn == seat.hand.turn else None


def plan_of(seat: Seat) -> Plan:
    """The seat's plan, which is an empty and unsaved one if it has planned nothing."""
    return getattr(seat, "plan", None) or Plan(seat=seat)


def intent_of(plan: Plan) -> Intent:
    """A stored plan, as the value that `bots.plans.follow` takes."""
    cards = tuple(PlannedCard(trick, CARDS[card], *rest) for trick, card, *rest in plan.cards)
    return Intent(cards, plan.only_when_it_matters)


def as_stored(cards: Iterable[PlannedCard], first_trick: int) -> list[list[object]]:
    """Convert planned cards to their stored form, one for each trick from `first_trick` on."""
    return [
        [trick, str(planned.card), *([True] if planned.ask_if_king else [])]
        for trick, planned in enumerate(cards, first_trick)
    ]


def plan_key(seat: Seat, view: SeatView) -> str:
    """What a form must quote, to show that it has seen this seat's plan for this trick."""
    planned = "".join(str(one.card) for one in intent_of(plan_of(seat)).cards[:1])
    return f"{seat.pk}-{next_trick(view)}-{planned}"


def asking_of(seat: Seat) -> Asking:
    if seat.has_stand_in:
        return Asking.NOTHING
    return Asking.WHEN_IT_MATTERS if plan_of(seat).only_when_it_matters else Asking.EVERYTHING


def asking_key(seat: Seat) -> str:
    """What a form must quote, to show that it has seen this seat's choice as it is now."""
    return f"{seat.pk}-{asking_of(seat)}"


def clock_key(prompt: Prompt) -> str:
    """What a form must quote, to show that it has seen this prompt's clock as it is now."""
    return f"{prompt.key} {prompt.deadline or prompt.time_left}"
