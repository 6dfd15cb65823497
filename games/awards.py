"""The awards of a finished game, and who has earned them. Standard library only."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple


class Award(StrEnum):
    """An award that a seat can earn. These values are stored, so don't rename them."""

    BEST_GUESSER = auto()
    FOOLED_EVERYBODY = auto()
    MOST_WARS = auto()
    MOST_CROWNS = auto()
    MOST_SIXES = auto()


class Deeds(NamedTuple):
    """What one seat did that an award can be given for."""

    wars_won: int = 0
    crowns: int = 0
    sixes: int = 0
    # These count only people's guesses, and only where the result is more than luck.
    guesses_right: int = 0
    guesses_wrong: int = 0
    fooled: int = 0  # how many guessed wrongly at it, if nobody guessed rightly


GUESSING_AWARDS = (Award.BEST_GUESSER, Award.FOOLED_EVERYBODY)


def choose_awards(deeds: Sequence[Deeds]) -> list[list[Award]]:
    """Return each seat's awards. An award goes to nobody if it is tied, or the count is too low."""
    winners = {
        Award.BEST_GUESSER: _best_guesser(deeds),
        Award.FOOLED_EVERYBODY: _alone_on_top([did.fooled for did in deeds], least=2),
        Award.MOST_WARS: _alone_on_top([did.wars_won for did in deeds], least=3),
        Award.MOST_CROWNS: _alone_on_top([did.crowns for did in deeds], least=3),
        Award.MOST_SIXES: _alone_on_top([did.sixes for did in deeds], least=4),
    }
    return [
        [award for award, winner in winners.items() if winner == seat] for seat in range(len(deeds))
    ]


def _alone_on_top(counts: list[int], least: int) -> int | None:
    best = max(counts)
    return counts.index(best) if best >= least and counts.count(best) == 1 else None


def _best_guesser(deeds: Sequence[Deeds]) -> int | None:
    """Return the seat that is alone with the most right guesses, and then the fewest wrong."""
    merits = [(did.guesses_right, -did.guesses_wrong) for did in deeds]
    best = max(merits)
    return merits.index(best) if best[0] and merits.count(best) == 1 else None
