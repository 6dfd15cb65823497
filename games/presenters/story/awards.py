"""What the awards are called, and how they are drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.awards import Award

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
            reason=award_reason(award),
            holders=[(names[player], times) for player, times in holders[award].most_common()],
        )
        for award in Award
        if award in holders
    ]


def award_sign(award: str) -> str:
    return _AWARDS[award][0]


def award_name(award: str) -> str:
    return _(_AWARDS[award][1])


def award_reason(award: str) -> str:
    return _(_AWARDS[award][2])
