"""Following what a player has decided ahead, from their own view."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.cards import KING, Card
from games.rules.moves import Action, Option
from games.rules.trick import Play, contenders, share_of_top
from games.rules.view import SeatView


class Guard(StrEnum):
    """What becomes of a planned card when its owner holds a `better_card`. Plans store these."""

    ASK = auto()
    SWAP = auto()  # the better card is played
    NONE = auto()  # the planned card is played


class PlannedCard(NamedTuple):
    """A card chosen ahead. It belongs to one trick, so it can never carry over to another."""

    trick: int
    card: Card
    join_war: bool = False
    ask_if_king: bool = False
    guard: str = Guard.NONE


class Intent(NamedTuple):
    """All that a player has decided ahead: planned cards, and standing orders for wars."""

    cards: tuple[PlannedCard, ...] = ()
    orders: str = "ask"
    ranking: str = ""


def follow(intent: Intent, view: SeatView, *, can_ask: bool = True) -> Option | None:
    """Return the choice that the player has decided ahead, or None if there is none to follow.

    A stand-in passes `can_ask=False`, which skips the plan's conditions for asking the player.
    """
    assert view.decision
    if view.decision.action is Action.PLAY:
        planned = next((plan for plan in intent.cards if plan.trick == len(view.tricks)), None)
        return _choose_card(planned, view, can_ask) if planned else None
    if intent.orders == "ask":
        return None
    if intent.orders == "obvious" and can_ask and not _is_obvious(view):
        return None
    return _choose_seat(intent.ranking, view)


def next_trick(view: SeatView) -> int:
    """The trick that this seat's next card goes to."""
    has_played = any(play.seat == view.seat for play in view.plays)
    return len(view.tricks) + 1 if has_played else len(view.tricks)


def after_playing(
    cards: Iterable[PlannedCard], trick: int, played: Card, hand: Iterable[Card]
) -> list[PlannedCard]:
    """What is left of a plan once this trick's card is played, and `hand` is still held.

    If a guarded card was played before its turn, the one that it displaced is next instead.
    """
    waiting = [planned for planned in cards if planned.trick >= trick]
    later = [planned for planned in waiting if planned.trick > trick]
    copies = [planned for planned in later if planned.card == played]
    if len(copies) <= list(hand).count(played) or copies[0].guard == Guard.NONE:
        return later
    waiting.remove(copies[0])
    return waiting


def better_card(view: SeatView, planned: Card) -> Card | None:
    """The card that gives this seat's suit the largest share of the top war, if that is another."""
    shares = {card: _share_after(view, card) for card in view.hand}
    best = max(shares, key=lambda card: (shares[card], card))
    return best if shares[best] > _share_after(view, planned) else None


def in_shedding_order(cards: Iterable[Card], suit: str | None) -> list[Card]:
    """Sort cards in the order to get rid of them: other suits from the lowest, then `suit`."""
    return sorted(cards, key=lambda card: (card.suit == suit, card))


def is_king_down(view: SeatView) -> bool:
    return any(play.card.rank == KING for play in view.plays)


def _choose_card(planned: PlannedCard, view: SeatView, can_ask: bool) -> Card | None:
    if can_ask and planned.ask_if_king and is_king_down(view):
        return None
    if planned.join_war and (joining := _cards_that_join_top_war(view)):
        return max(joining)
    if planned.card not in view.hand:
        return None
    if planned.guard != Guard.NONE and (better := better_card(view, planned.card)):
        return None if can_ask and planned.guard == Guard.ASK else better
    return planned.card


def _share_after(view: SeatView, card: Card) -> float:
    assert view.seat is not None
    plays = [*view.plays, Play(view.seat, card)]
    return share_of_top(plays, view.suit, is_over=len(view.yet_to_play) == 1)


def _cards_that_join_top_war(view: SeatView) -> list[Card]:
    assert view.seat is not None
    tops = {card: contenders([*view.plays, Play(view.seat, card)]) for card in view.hand}
    return [
        card
        for card, top in tops.items()
        if card.suit == view.suit and len(top) > 1 and top[0].card.rank == card.rank
    ]


def _seats_offered(view: SeatView) -> list[int]:
    assert view.decision
    return [option for option in view.decision.options if isinstance(option, int)]


def _is_obvious(view: SeatView) -> bool:
    """Whether the order can be followed without choosing between rival suits."""
    assert view.decision
    suits = {view.fights_for(seat) for seat in _seats_offered(view)}
    if view.decision.action is Action.REMOVE:
        return len(suits - {view.suit}) <= 1
    return view.suit in suits or len(suits) == 1


def _choose_seat(ranking: str, view: SeatView) -> int:
    def preference(seat: int) -> tuple[bool, int, bool, bool]:
        suit = view.fights_for(seat)
        place = ranking.index(suit) if suit in ranking else view.scores[suit]
        return suit == view.suit, -place, seat == view.seat, seat in view.partners

    assert view.decision
    if view.decision.action is Action.REMOVE:
        return min(_seats_offered(view), key=preference)
    return max(_seats_offered(view), key=preference)
