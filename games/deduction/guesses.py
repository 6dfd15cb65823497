"""How the guesses at the teams came out: who saw through whom, and who fooled everybody."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple

FEWEST_FOOLED = 2  # one wrong guess is not "everybody"
# An award needs a result that blind guessing would give at most this often.
MOST_LUCK = 1 / 5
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
    scores: tuple[Score, ...] = ()  # of those who guessed: people before bots, and the best first
    fooled_everybody: tuple[int, ...] = ()  # several guessed at them, and nobody rightly
    is_whole: bool = True  # false if somebody's guesses have been deleted


def has_secret_teams(teams: int) -> bool:
    """Whether there is anything to guess. With two teams, everyone who is no partner is a rival."""
    return teams > 2


def verdict_on(guesses: Guesses, teams: Sequence[str], bots: Collection[int] = ()) -> Verdict:
    """Judge the guesses by the teams, which are each seat's suit."""
    if not has_secret_teams(len(set(teams))):
        return Verdict()
    scores = [_score(seat, named, teams) for seat, named in sorted(guesses.items()) if named]
    seen_through = {seat for score in scores for seat in score.saw_through}
    times = Counter(seat for score in scores for seat in score.fooled_by)
    mistaken = {seat for seat in times if times[seat] >= FEWEST_FOOLED}
    scores.sort(key=lambda score: (score.seat in bots, -score.right, score.made))
    return Verdict(tuple(scores), tuple(sorted(mistaken - seen_through)))


def is_more_than_luck(named: Mapping[int, str], teams: Sequence[str]) -> bool:
    """Whether these guesses would seldom do as well, were the rivals' teams dealt anew."""
    right = sum(teams[seat] == suit for seat, suit in named.items())
    team_size = len(teams) // len(set(teams))
    rivals = len(teams) - team_size
    # `ways[n]` counts the ways to pick n of the guesses and give each a place in the named team.
    ways = [1]
    for times in Counter(named.values()).values():
        of_suit = [comb(times, n) * perm(team_size, n) for n in range(times + 1)]
        ways = [
            sum(ways[n - k] * count for k, count in enumerate(of_suit) if 0 <= n - k < len(ways))
            for n in range(len(ways) + times)
        ]
    # The chance of at least `right` hits, by inclusion and exclusion.
    luck = sum(
        Fraction((-1) ** (n - right) * comb(n - 1, right - 1) * ways[n], perm(rivals, n))
        for n in range(right, len(ways))
        if right
    )
    return bool(right) and luck <= MOST_LUCK


def fooled_more_than_luck(fooled: int, teams: Sequence[str]) -> bool:
    """Whether so many blind guesses at one seat would seldom all be wrong."""
    return (1 - 1 / (len(set(teams)) - 1)) ** fooled <= MOST_LUCK


def _score(seat: int, named: Mapping[int, str], teams: Sequence[str]) -> Score:
    right = {suspect for suspect, suit in named.items() if teams[suspect] == suit}
    return Score(seat, tuple(sorted(right)), tuple(sorted(named.keys() - right)))
