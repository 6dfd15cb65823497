"""Who saw through whom, and who fooled everybody, by name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.deduction.guesses import Verdict

_GUESSERS_ON_THE_FELT = 3


class Guesser(NamedTuple):
    name: str
    saw_through: tuple[str, ...]
    made: int

    @property
    def right(self) -> int:
        return len(self.saw_through)


class Unmasking(NamedTuple):
    guessers: tuple[Guesser, ...]  # the best first
    fooled_everybody: tuple[str, ...]
    most_names: int = 2  # in a line on the felt, which counts them if there are more

    @property
    def best(self) -> list[Guesser]:
        return [guesser for guesser in self.guessers[:_GUESSERS_ON_THE_FELT] if guesser.right]


def unmasking(verdict: Verdict, names: Sequence[str]) -> Unmasking | None:
    """How the players' guesses came out.

    This is None until the teams are shown, if nobody guessed, or if the guesses stay private.
    """

    def named(seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(names[seat] for seat in seats)

    guessers = tuple(
        Guesser(names[score.seat], named(score.saw_through), score.made) for score in verdict.scores
    )
    return Unmasking(guessers, named(verdict.fooled_everybody)) if guessers else None
