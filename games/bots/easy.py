"""The rule of thumb: join the top war with your own suit, and spoil everyone else's."""

from games.rules.cards import Card
from games.rules.moves import Action, Option
from games.rules.trick import Play, contenders
from games.rules.view import SeatView


def choose(view: SeatView) -> Option:
    """Pick the option that the rule of thumb rates best."""
    assert view.decision
    if view.decision.action is Action.PLAY:
        return max(view.hand, key=lambda card: _card_worth(view, card))
    seats = [option for option in view.decision.options if isinstance(option, int)]
    if view.decision.action is Action.REMOVE:
        return min(seats, key=lambda seat: _loss_if_removed(view, seat))
    return max(seats, key=lambda seat: _suit_worth(view, view.fights_for(seat)))


def _suit_worth(view: SeatView, suit: str) -> tuple[bool, int]:
    """Rate a suit: our own is best, and after it whichever is furthest behind."""
    return suit == view.suit, -view.scores[suit]


def _loss_if_removed(view: SeatView, seat: int) -> tuple[float, int]:
    assert view.war
    if seat in view.war.showing(3):
        # A three leaves anyway, so removing it neither hurts a rival nor costs us anything.
        return 0.5, 0
    return _suit_worth(view, view.fights_for(seat))


def _card_worth(view: SeatView, card: Card) -> tuple[float, int]:
    """Rate a card by our suit's share of the top war after it, with a tie-break."""
    assert view.seat is not None
    top = contenders([*view.plays, Play(view.seat, card)])
    share = sum(play.card.suit == view.suit for play in top) / len(top)
    if len(top) == 1 and len(view.yet_to_play) > 1:
        # A lone high card rarely survives the seats that are still to play.
        share /= 4
    mine = card.suit == view.suit
    if mine and (view.seat, card) in top:
        return share, card.rank
    # The card does nothing for us by itself: keep our own suit, and shed a rival's low cards.
    cost_of_shedding = card.rank + 20 if mine else card.rank
    return share, -cost_of_shedding
