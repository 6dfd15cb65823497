"""Following what a player has decided ahead, from their own view."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from games.rules.cards import KING, Card
from games.rules.moves import Action, Option
from games.rules.trick import Play, share_of_top, war_ranks
from games.rules.view import SeatView


class PlannedCard(NamedTuple):
    """A card chosen ahead. It belongs to one trick, so it can never carry over to another."""

    trick: int
    card: Card
    ask_if_king: bool = False  # no page sets this, but a stored plan may have it


class Intent(NamedTuple):
    """All that a player has decided ahead."""

    cards: tuple[PlannedCard, ...] = ()
    only_when_it_matters: bool = False


class Why(StrEnum):
    """The reasons for calling a player who has decided ahead."""

    CAN_HELP = auto()  # one of their cards can help their suit
    DOES_MORE = auto()  # another card does more than the planned one
    HELPS_A_RIVAL = auto()  # the planned card would bring a rival into their suit's war
    TOPS_OUR_WAR = auto()  # it would start a higher war
    LOSES_THE_TRICK = auto()  # it would take a trick that their suit has, or turn it into a war
    KING_IS_DOWN = auto()
    GONE = auto()
    BETWEEN_RIVALS = auto()  # a choice in a war must favour one rival over another


class Call(NamedTuple):
    why: Why
    planned: Card | None = None
    better: Card | None = None


def follow(intent: Intent, view: SeatView) -> Option | Call | None:
    """Return the choice that is made for the player, or why they are called to make it.

    None means that they have decided nothing ahead, and are asked as usual.
    """
    assert view.decision
    if view.decision.action is not Action.PLAY:
        return _choose_seat(view) if intent.only_when_it_matters else None
    if planned := next((plan for plan in intent.cards if plan.trick == len(view.tricks)), None):
        return _play_planned(planned, view)
    if not intent.only_when_it_matters:
        return None
    best = best_card(view)
    return Call(Why.CAN_HELP, better=best) if _share_after(view, best) > _share_now(view) else best


def follow_unasked(intent: Intent, view: SeatView) -> Option | None:
    """What a stand-in makes of a planned card: that, or else the card that would be better."""
    decided = follow(Intent(intent.cards), view)
    if not isinstance(decided, Call):
        return decided
    return None if decided.why is Why.GONE else decided.better or decided.planned


def next_trick(view: SeatView) -> int:
    """The trick that this seat's next card goes to."""
    has_played = any(play.seat == view.seat for play in view.plays)
    return len(view.tricks) + 1 if has_played else len(view.tricks)


def with_next(cards: Iterable[PlannedCard], card: Card) -> list[PlannedCard]:
    """A plan with this card first. It takes the next card's place, unless it was planned too."""
    plan = list(cards)
    later = (place for place, planned in enumerate(plan) if place and planned.card == card)
    if plan:
        del plan[next(later, 0)]
    return [PlannedCard(0, card), *plan]


def after_playing(
    cards: Iterable[PlannedCard], trick: int, played: Card, hand: Iterable[Card]
) -> list[PlannedCard]:
    """What is left of a plan once this trick's card is played, and `hand` is still held.

    If a card was played before its turn, the one that it displaced is next instead.
    """
    waiting = [planned for planned in cards if planned.trick >= trick]
    later = [planned for planned in waiting if planned.trick > trick]
    copies = [planned for planned in later if planned.card == played]
    if len(copies) <= list(hand).count(played):
        return later
    waiting.remove(copies[0])
    return waiting


def best_card(view: SeatView) -> Card:
    """The cheapest of the cards that give this seat's suit the largest share of the top war.

    The other suits' cards are the cheapest, from the lowest up.
    """
    by_cost = sorted(view.hand, key=lambda card: (card.suit == view.suit, card))
    return max(by_cost, key=lambda card: _share_after(view, card))


def _play_planned(planned: PlannedCard, view: SeatView) -> Card | Call:
    card = planned.card
    if card not in view.hand:
        return Call(Why.GONE, card)
    best = best_card(view)
    if _share_after(view, best) > _share_after(view, card):
        return Call(_fault_of(card, view), card, best)
    if planned.ask_if_king and any(play.card.rank == KING for play in view.plays):
        return Call(Why.KING_IS_DOWN, card)
    return card


def _fault_of(card: Card, view: SeatView) -> Why:
    """Why another card is better than this one."""
    if _share_after(view, card) >= _share_now(view):
        return Why.DOES_MORE
    wars = war_ranks(view.plays)
    if not wars:
        return Why.LOSES_THE_TRICK
    return Why.HELPS_A_RIVAL if card.rank == wars[0] else Why.TOPS_OUR_WAR


def _share_now(view: SeatView) -> float:
    return share_of_top(view.plays, view.suit, is_over=len(view.yet_to_play) == 1)


def _share_after(view: SeatView, card: Card) -> float:
    assert view.seat is not None
    plays = [*view.plays, Play(view.seat, card)]
    return share_of_top(plays, view.suit, is_over=len(view.yet_to_play) == 1)


def _choose_seat(view: SeatView) -> int | Call:
    """Crown or add the player's own suit, or remove a rival, unless two rivals are on offer."""
    assert view.decision
    seats = [option for option in view.decision.options if isinstance(option, int)]
    ours = [seat for seat in seats if view.fights_for(seat) == view.suit]
    theirs = [seat for seat in seats if seat not in ours]
    removes = view.decision.action is Action.REMOVE
    wanted = (theirs or ours) if removes else (ours or theirs)
    if len(set(map(view.fights_for, wanted))) > 1:
        return Call(Why.BETWEEN_RIVALS)
    # Whoever stays in the war or wins it had better be the player, or else a partner.
    wanted.sort(key=lambda seat: (seat == view.seat, seat in view.partners))
    return wanted[0] if removes else wanted[-1]
