"""The highlights that are told for being odd, whatever they did to the score."""

from collections.abc import Iterator

from games.rules.cards import KING
from games.rules.state import GameState

from .highlight import Highlight, Kind
from .turning_points import Rounds, won_trick

_MANY_SIXES = 3
_MANY_EQUAL_DICE = 4
_MANY_THROWS = 6
_MANY_FIGHTERS = 5
_LOW_RANK = 4
_FAR_BELOW = 4


def freak_throws(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find throws where one player rolled many sixes, or many players rolled the same number."""
    for war in rounds.values():
        for throw in war.throws:
            for deed, faces in throw:
                if (sixes := len(faces) - 1) >= _MANY_SIXES:
                    weight = min(25 * sixes - 33, 80)
                    yield Highlight(
                        Kind.SIXES, weight, war, (deed,), number=sixes, last_move=deed.move
                    )
            face, *others = {roll.faces[-1] for roll in throw}
            if len(throw) >= _MANY_EQUAL_DICE and not others:
                weight = min(16 * len(throw), 80)
                yield Highlight(
                    Kind.SAME_DICE,
                    weight,
                    war,
                    number=len(throw),
                    total=face,
                    last_move=throw[-1].deed.move,
                )


def odd_wars(state: GameState, rounds: Rounds) -> Iterator[Highlight]:
    """Find wars that were huge or long, or were won by a low card that was added or beat a king."""
    for trick in rounds.values():
        if not trick.rank:
            continue
        seat, card = state.tricks[trick.number].winner
        if (throws := len(trick.throws)) >= _MANY_THROWS:
            weight = min(6 * throws, 70)
            yield won_trick(Kind.LONG_WAR, weight, state, trick)._replace(number=throws)
        fighters = len(trick.starters)
        # Players keep their kings for the last trick, so a crowd there is nothing odd.
        is_last = trick.number == len(state.tricks) - 1
        if fighters >= _MANY_FIGHTERS and 3 * fighters >= len(trick.cards) and not is_last:
            yield won_trick(Kind.BIG_WAR, 34, state, trick)._replace(number=fighters)
        if seat not in trick.starters:
            if (below := trick.rank - card.rank) >= _FAR_BELOW:
                told = won_trick(Kind.GATECRASHER, 32 + 2 * below, state, trick)
                yield told._replace(other=trick.added_by[seat])
        elif card.rank <= _LOW_RANK:
            kings = [other for other, held in trick.cards.items() if held.rank == KING]
            if len(kings) == 1:
                told = won_trick(Kind.GIANT_KILLER, 40 - card.rank, state, trick)
                yield told._replace(other=trick.played[kings[0]])
