"""The awards of a finished game, and who has earned them. Standard library only."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple


class Award(StrEnum):
    """The values are stored, in results and in seasons."""

    BEST_GUESSER = auto()
    FOOLED_EVERYBODY = auto()
    MOST_WARS = auto()
    MOST_CROWNS = auto()
    MOST_SIXES = auto()


class Tally(NamedTuple):
    """What one seat did that an award can be given for."""

    wars_won: int = 0
    crowns: int = 0
    sixes: int = 0
    guesses_right: int = 0
    guesses_wrong: int = 0
    fooled_everybody: bool = False


GUESSING_AWARDS = (Award.BEST_GUESSER, Award.FOOLED_EVERYBODY)


def choose_awards(tallies: Sequence[Tally]) -> list[list[Award]]:
    """Each seat's awards. One that would be shared, or was too cheaply won, goes to nobody."""
    # Wrong guesses count against, or a guess at every seat would win by chance.
    guessing = [2 * tally.guesses_right - tally.guesses_wrong for tally in tallies]
    contests = {
        Award.BEST_GUESSER: (guessing, 3),
        Award.FOOLED_EVERYBODY: ([int(tally.fooled_everybody) for tally in tallies], 1),
        Award.MOST_WARS: ([tally.wars_won for tally in tallies], 3),
        Award.MOST_CROWNS: ([tally.crowns for tally in tallies], 3),
        Award.MOST_SIXES: ([tally.sixes for tally in tallies], 4),
    }
    awards: list[list[Award]] = [[] for _tally in tallies]
    for award, (counts, least) in contests.items():
        best = max(counts)
        if best >= least and counts.count(best) == 1:
            awards[counts.index(best)].append(award)
    return awards
