"""What a card or a choice would do for the reader's suit, worked out from their view alone."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.rules.cards import Card
from games.rules.moves import Action
from games.rules.race import best_rival_score, can_draw_level, tricks_needed
from games.rules.trick import Play, contenders, share_of_top, war_ranks
from games.rules.view import SeatView

LATE_IS_THE_LAST = 4  # tricks, or half of a short game


class Stake(NamedTuple):
    """A card that would fight in the top war, or take the trick with no war, and who would gain."""

    is_war: bool
    suit: str
    is_ours: bool


def stake_of(view: SeatView, card: Card) -> Stake | None:
    """Say which suit would gain if this card were played now, or None if nothing is at stake.

    Like a plan's guard, this goes by our share of the top war, and not by the card's suit.
    """
    plays = [*view.plays, Play(view.seat or 0, card)]
    top = contenders(plays)
    is_war = len(top) > 1
    is_over = len(view.yet_to_play) == 1
    if plays[-1] not in top or not (is_war or is_over):
        return None
    before = share_of_top(view.plays, view.suit, is_over=is_over)
    after = share_of_top(plays, view.suit, is_over=is_over)
    rivals = [play.card.suit for play in top if play.card.suit != view.suit]
    if not rivals or after > before or (after == before and card.suit == view.suit):
        return Stake(is_war, view.suit or card.suit, is_ours=True)
    return Stake(is_war, rivals[-1], is_ours=False)


def effect_of_card(view: SeatView, card: Card) -> str:
    """What playing the card now would do."""
    if stake := stake_of(view, card):
        if not stake.is_war:
            return _point_to(view, card.suit)
        values = {"war": words.war_name(card.rank), "suit": _whose(view, stake.suit)}
        return _("%(war)s: helps %(suit)s.") % values
    plays = [*view.plays, Play(view.seat or 0, card)]
    wars = war_ranks(plays)
    suit = {"suit": _whose(view, card.suit)}
    if card.rank in wars:
        return _("A lower war, for %(suit)s. It counts only if the higher has no winner.") % suit
    if contenders(plays) == plays[-1:]:
        return _("Highest so far. If it holds, the point goes to %(suit)s.") % suit
    if len(view.yet_to_play) == 1 or (wars and card.rank < wars[0]):
        return _("Can’t win this trick. It uses up a card of %(suit)s.") % suit
    return _("Counts only if its rank is matched, and then for %(suit)s.") % suit


def effect_of_choice(view: SeatView, seat: int) -> str:
    """What crowning, removing or adding the seat would do, whichever the reader is asked."""
    assert view.decision
    assert view.war
    suit = view.fights_for(seat)
    if view.decision.action is Action.CROWN:
        return _point_to(view, suit)
    sides = Counter(map(view.fights_for, view.war.seats))
    if view.decision.action is Action.ADD:
        sides[suit] += 1
        sentence = _("Brings in %(suit)s. Your suit then has %(ours)d of %(all)d cards.")
    else:
        sides[suit] -= 1
        sentence = _("Takes out %(suit)s. Your suit then has %(ours)d of %(all)d cards.")
    return sentence % {
        "suit": _whose(view, suit),
        "ours": sides[view.suit or ""],
        "all": sides.total(),
    }


def what_is_needed(scores: Mapping[str, int], tricks: int, own_suit: str | None) -> str:
    """Late in the game, what the reader's suit needs, or the leader's if theirs can't catch up."""
    left = tricks - sum(scores.values())
    leader = max(scores, key=lambda suit: scores[suit])
    if not left:
        return ""
    if not tricks_needed(scores, leader, left):
        return _("%(suit)s can no longer be caught.") % {"suit": words.suit_sign(leader)}
    if left > min(LATE_IS_THE_LAST, tricks // 2):
        return ""
    suit = own_suit if own_suit and can_draw_level(scores, own_suit, left) else leader
    needed = tricks_needed(scores, suit, left)
    if left == 2 and needed >= left:
        to_tie = _("%(suit)s must take the last two tricks to tie.")
        sentence = to_tie if needed > left else _("%(suit)s wins if it takes the last two tricks.")
    elif needed > left:
        sentence = ngettext(
            "%(suit)s must take the last trick to tie.",
            "%(suit)s must take all the last %(left)d tricks to tie.",
            left,
        )
    elif needed == left:
        sentence = ngettext(
            "%(suit)s wins if it takes the last trick.",
            "%(suit)s wins if it takes all the last %(left)d tricks.",
            left,
        )
    else:
        sentence = _("%(suit)s wins if it takes %(needed)d of the last %(left)d tricks.")
    return sentence % {"suit": words.suit_sign(suit), "needed": needed, "left": left}


def _point_to(view: SeatView, suit: str) -> str:
    """The point, with the score after it: its suit's, and then ours or our nearest rival's."""
    assert view.suit
    whose = _whose(view, suit)
    scores = {**view.scores, suit: view.scores[suit] + 1}
    left = view.table.tricks - sum(scores.values())
    if view.teams or not tricks_needed(scores, suit, left):
        return _("The game goes to %(suit)s.") % {"suit": whose}
    other = best_rival_score(scores, suit) if suit == view.suit else scores[view.suit]
    return _("Point to %(suit)s: %(score)s") % {"suit": whose, "score": f"{scores[suit]}–{other}"}


def _whose(view: SeatView, suit: str) -> str:
    label = _("%(suit)s, your suit") if suit == view.suit else _("%(suit)s, a rival")
    return label % {"suit": words.suit_sign(suit)}
