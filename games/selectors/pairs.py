"""How players have done with each other and against each other, over a bounded run of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, permutations
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Credit

FORM_GAMES = 5
WINS_TO_BE_BEST_PARTNER = 2
DEFEATS_TO_BE_NEMESIS = 3


class Played(NamedTuple):
    """One game on one player's record."""

    game: int
    player: int
    seat: int
    team: str
    place: int
    awards: list[str]


class Pair(NamedTuple):
    """How a player has done with another, and against them."""

    player: int
    other: int
    together: int
    won_together: int
    against: int
    ahead: int
    behind: int


def games_of(credits: QuerySet[Credit], player: str) -> list[list[Played]]:
    """Group the credits by game, oldest first. `player` is the field that identifies one."""
    games = defaultdict(list)
    for row in credits.order_by("pk").values_list("game", player, *Played._fields[2:]):
        games[row[0]].append(Played(*row))
    return list(games.values())


def forms_in(games: Iterable[Sequence[Played]]) -> defaultdict[int, tuple[bool, ...]]:
    """Whether each player won their latest games, the oldest first."""
    forms: defaultdict[int, tuple[bool, ...]] = defaultdict(tuple)
    for entry in chain(*games):
        forms[entry.player] = (*forms[entry.player], entry.place == 0)[-FORM_GAMES:]
    return forms


def pairs_of(games: Iterable[Sequence[Played]], only: int | None = None) -> list[Pair]:
    """Return the record of every two players who have met, once from each side.

    With `only`, return just the pairs seen from that player's side.
    """
    counts: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for game in games:
        for one, other in permutations(game, 2):
            # Two who held one seat have not met.
            if only not in (None, one.player) or one.seat == other.seat:
                continue
            count = counts[one.player, other.player]
            if one.team == other.team:
                count["together"] += 1
                count["won_together"] += one.place == 0
            else:
                count["against"] += 1
                count["ahead"] += one.place < other.place
                count["behind"] += one.place > other.place
    return [
        Pair(*who, *(count[name] for name in Pair._fields[2:])) for who, count in counts.items()
    ]


def best_partnerships(pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs who have won together, ordered by most wins and then by fewest games."""
    winners = (pair for pair in pairs if pair.won_together)
    return sorted(winners, key=lambda pair: (-pair.won_together, pair.together, *pair[:2]))


def best_partner(pairs: Iterable[Pair]) -> Pair | None:
    proven = (pair for pair in pairs if pair.won_together >= WINS_TO_BE_BEST_PARTNER)
    return next(iter(best_partnerships(proven)), None)


def nemesis(pairs: Iterable[Pair]) -> Pair | None:
    """The opponent with the greatest lead over a player, in games ended ahead of each other."""
    proven = (
        pair for pair in pairs if pair.behind >= DEFEATS_TO_BE_NEMESIS and pair.behind > pair.ahead
    )
    return min(
        proven, key=lambda pair: (pair.ahead - pair.behind, pair.against, pair.other), default=None
    )
