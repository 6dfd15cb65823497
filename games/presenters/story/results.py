"""How a finished game came out: its teams, its awards, and who saw through whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import words
from games.awards import Award
from games.deduction.guesses import Verdict
from games.models import Game
from games.rules.view import SeatView

_GUESSERS_ON_THE_FELT = 3


class TeamResult(NamedTuple):
    suit: str
    points: int
    players: list[tuple[str, str]]  # names, with their pages' codes where the reader may open those

    @property
    def names(self) -> list[str]:
        return [name for name, _code in self.players]


def teams_of(
    view: SeatView, names: Sequence[str], codes: Mapping[int, str] | None = None
) -> list[TeamResult]:
    """The teams, with the winners first and the others by their points."""
    teams = {suit: TeamResult(suit, points, []) for suit, points in view.scores.items()}
    for seat, suit in enumerate(view.teams or ()):
        teams[suit].players.append((names[seat], (codes or {}).get(seat, "")))
    return sorted(teams.values(), key=lambda team: (team.suit != view.winner, -team.points))


def verdict(game: Game) -> str:
    return _("The game is won by %(suit)s!") % {"suit": words.suit_name(game.winner)}


# The sign, the name, and what it is given for.
_AWARDS: dict[str, tuple[str, str, str]] = {
    Award.BEST_GUESSER: ("🔍", gettext_noop("Detective"), gettext_noop("Guessed the teams best")),
    Award.FOOLED_EVERYBODY: ("🎭", gettext_noop("Poker face"), gettext_noop("Fooled every person")),
    Award.MOST_WARS: ("⚔️", gettext_noop("Warlord"), gettext_noop("Won the most wars")),
    Award.MOST_CROWNS: ("👑", gettext_noop("Crown keeper"), gettext_noop("Gave the most crowns")),
    Award.MOST_SIXES: ("🎲", gettext_noop("Hot hand"), gettext_noop("Rolled the most sixes")),
}


class GivenAward(NamedTuple):
    sign: str
    name: str
    reason: str
    holders: list[tuple[str, int]]  # names, and how often each has had it, the most first


def given_awards(
    held: Iterable[tuple[int, Iterable[str]]], names: Mapping[int, str]
) -> list[GivenAward]:
    """Count who holds each award. `held` pairs a player's number with one game's awards."""
    holders: dict[str, Counter[int]] = defaultdict(Counter)
    for player, awards in held:
        for award in awards:
            holders[award][player] += 1
    return [
        GivenAward(
            sign=award_sign(award),
            name=award_name(award),
            reason=_(_AWARDS[award][2]),
            holders=[(names[player], times) for player, times in holders[award].most_common()],
        )
        for award in Award
        if award in holders
    ]


def award_sign(award: str) -> str:
    return _AWARDS[award][0]


def award_name(award: str) -> str:
    return _(_AWARDS[award][1])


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


def unmasking(guessed: Verdict, names: Sequence[str]) -> Unmasking | None:
    """How the players' guesses came out.

    This is None until the teams are shown, if nobody guessed, or if the guesses stay private.
    """

    def named(seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(names[seat] for seat in seats)

    guessers = tuple(
        Guesser(names[score.seat], named(score.saw_through), score.made) for score in guessed.scores
    )
    return Unmasking(guessers, named(guessed.fooled_everybody)) if guessers else None
