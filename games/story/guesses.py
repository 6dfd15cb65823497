"""How the guesses at the teams came out: who saw through whom, and who fooled everybody."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

FEWEST_FOOLED = 2  # one wrong guess is not "everybody"
# By the seat that guessed: the suit that it named for each seat.
Guesses = Mapping[int, Mapping[int, str]]


class Score(NamedTuple):
    """One seat's guesses, as the seats that it was right and wrong about."""

    seat: int
    saw_through: tuple[int, ...]
    fooled_by: tuple[int, ...]

    @property
    def right(self) -> int:
        return len(self.saw_through)

    @property
    def made(self) -> int:
        return self.right + len(self.fooled_by)


class Verdict(NamedTuple):
    scores: tuple[Score, ...] = ()  # of those who guessed, the best first
    fooled_everybody: tuple[int, ...] = ()  # several guessed at them, and nobody rightly


def has_secret_teams(teams: int) -> bool:
    """Whether there is anything to guess. With two teams, everyone who is no partner is a rival."""
    return teams > 2


def verdict_on(guesses: Guesses, teams: Sequence[str]) -> Verdict:
    """Judge the guesses by the teams, which are each seat's suit."""
    if not has_secret_teams(len(set(teams))):
        return Verdict()
    scores = [_score(seat, named, teams) for seat, named in sorted(guesses.items()) if named]
    seen_through = {seat for score in scores for seat in score.saw_through}
    times = Counter(seat for score in scores for seat in score.fooled_by)
    mistaken = {seat for seat in times if times[seat] >= FEWEST_FOOLED}
    return Verdict(tuple(sorted(scores, key=_rank)), tuple(sorted(mistaken - seen_through)))


def _score(seat: int, named: Mapping[int, str], teams: Sequence[str]) -> Score:
    right = {suspect for suspect, suit in named.items() if teams[suspect] == suit}
    return Score(seat, tuple(sorted(right)), tuple(sorted(named.keys() - right)))


def _rank(score: Score) -> tuple[int, int]:
    return -score.right, score.made
