"""Advice in practice: the strong bot's choice from my view, and what speaks for it.

The bot is a network and gives no reasons. So each sentence here is a fact of the position, and is
said only where it holds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import words
from games.rules.cards import Card
from games.rules.moves import Action, Option
from games.rules.trick import Play, share_of_top, war_ranks
from games.rules.view import SeatView

from .stakes import effect_of_card, effect_of_choice, stake_of

_CHOICES = {
    Action.CROWN: gettext_noop("Crown %(name)s."),
    Action.REMOVE: gettext_noop("Remove %(name)s."),
    Action.ADD: gettext_noop("Add %(name)s."),
}


class Advice(NamedTuple):
    move: str
    reason: str = ""
    option: str = ""  # the value of the control that makes the move


def advice_for(view: SeatView, names: Sequence[str]) -> Advice:
    if not view.decision:
        return Advice(_("You have nothing to choose just now."))
    if view.decision.action is Action.ROLL:
        return Advice(_("Just roll: the die leaves you no choice."))
    from games.bots import strong

    return explained(view, names, strong.choose(view))


def explained(view: SeatView, names: Sequence[str], option: Option) -> Advice:
    """Put one of the view's options into words."""
    assert view.decision
    if isinstance(option, Card):
        move = _("Play %(card)s.") % {"card": words.card_sign(option)}
        reasons = _for_card(view, option)
    else:
        move = _(_CHOICES[view.decision.action]) % {"name": names[option]}
        reasons = [effect_of_choice(view, option), _for_seat(view, option)]
    return Advice(move, " ".join(filter(None, reasons)), str(option))


def _for_card(view: SeatView, card: Card) -> list[str]:
    effect = effect_of_card(view, card)
    stake = stake_of(view, card)
    if stake and stake.is_ours:
        return [effect]
    if stake and (leader := _stronger_rival_hurt(view, card, stake.suit)):
        hurts = _("That hurts %(suit)s, who have more points.")
        return [effect, hurts % {"suit": words.suit_sign(leader)}]
    if card.suit == view.suit and _may_be_matched(view, card):
        return [_("If a later player matches its rank, your suit is in a war.")]
    stakes = filter(None, (stake_of(view, held) for held in view.hand))
    can_help = any(other.is_ours for other in stakes)
    no_help = "" if can_help else _("No card of yours is likely to help your suit just now.")
    if not stake and card.suit != view.suit and any(held.suit == view.suit for held in view.hand):
        return [no_help, _("This sheds a rival’s card, and saves your own suit for later.")]
    return [no_help, effect]


def _stronger_rival_hurt(view: SeatView, card: Card, helped: str) -> str | None:
    """A rival with more points than the suit that is helped, whose hold on the trick it weakens."""
    after = [*view.plays, Play(view.seat or 0, card)]
    hurt = [
        suit
        for suit, points in view.scores.items()
        if suit != view.suit
        and points > view.scores[helped]
        and share_of_top(after, suit, is_over=True) < share_of_top(view.plays, suit, is_over=True)
    ]
    return max(hurt, key=lambda suit: view.scores[suit], default=None)


def _may_be_matched(view: SeatView, card: Card) -> bool:
    """Whether a later player could make a war of it that is higher than any so far."""
    played = [play for trick in view.tricks for play in trick.plays] + list(view.plays)
    seen = [*view.hand, *(play.card for play in played)]
    unseen = [c.rank for c in view.table.pack()].count(card.rank) - sum(
        other.rank == card.rank for other in seen
    )
    is_highest = all(card.rank > rank for rank in war_ranks(view.plays))
    return len(view.yet_to_play) > 1 and unseen > 0 and is_highest


def _for_seat(view: SeatView, seat: int) -> str:
    assert view.decision
    suit = view.fights_for(seat)
    offered = {view.fights_for(other) for other in view.decision.options if isinstance(other, int)}
    others = [view.scores[other] for other in offered - {view.suit, suit}]
    if suit == view.suit or view.teams:
        return ""
    if view.decision.action is Action.REMOVE:
        is_ahead = others and view.scores[suit] > max(others)
        return _("Of the rivals here, they have the most points.") if is_ahead else ""
    if others and view.scores[suit] < min(others):
        return _("Of the rivals here, they have the fewest points.")
    return "" if view.suit in offered else _("Your own suit is not on offer.")
