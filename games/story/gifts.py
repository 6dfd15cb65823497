"""The highlights in which a player gave points to another team."""

from collections.abc import Iterator

from games.rules.state import GameState

from .highlight import Highlight, Kind
from .plot import chief_helper
from .turning_points import Rounds, won_trick

# A crown counts as choosing the winner only in this many last tricks.
_LAST_TRICKS = 8


def own_goals(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find an opponent who played a large share of the winners' winning cards."""
    if not (state.winner and (helper := chief_helper(state))):
        return
    seat, tricks = helper
    points = state.scores[state.winner]
    if len(tricks) < 2 or 5 * len(tricks) < 2 * points:
        return
    weight = 85 if len(tricks) > 2 else 52
    # Any of the tricks can show it, so that it need not give way to another highlight.
    for number in tricks[-3:]:
        yield won_trick(Kind.OWN_GOALS, weight, state, rounds[number])._replace(
            deeds=tuple(rounds[each].played[seat] for each in tricks),
            rival=state.teams[seat],
            number=len(tricks),
            total=points,
            tricks=tuple(tricks),
        )


def crowns(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find crowns that passed over the giver's own suit, or decided the game between two rivals."""
    scores = state.scores
    for trick in rounds.values():
        if not (trick.crowning and trick.cards):
            continue
        deed, chosen, among = trick.crowning
        team = state.teams[deed.seat]
        card = trick.cards[chosen]
        passed_over = [suit for seat in among if (suit := trick.cards[seat].suit) != card.suit]
        if card.suit == team or not passed_over:
            continue
        told = Highlight(Kind.OWN_CROWN, 0, trick, (deed,), suit=card.suit, card=card)
        best = max(passed_over, key=scores.__getitem__)
        is_late = len(state.tricks) - trick.number <= _LAST_TRICKS
        if team in passed_over:
            yield told._replace(weight=92 if card.suit == state.winner else 48, rival=team)
        elif card.suit == state.winner and scores[card.suit] - scores[best] <= 1 and is_late:
            # With that one point moved, the suit that was passed over would be ahead of them.
            yield told._replace(kind=Kind.KINGMAKER, weight=88, rival=best)
