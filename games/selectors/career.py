"""What stands out in a player's games with friends, of those that the viewer sat in."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from accounts.models import User
from games.models import Game

from .figures import visible_results
from .seasons import FORM_GAMES, Pair, Played, pairs_of
from .standings import each_game_of

WINS_TO_BE_BEST_PARTNER = 2
DEFEATS_TO_BE_NEMESIS = 3
_ROWS_AT_A_TIME = 200


class Career(NamedTuple):
    form: tuple[bool, ...]  # whether they won their latest games, the oldest first
    best_partner: Pair | None
    nemesis: Pair | None


def career_of(viewer: User, player: User) -> Career:
    form: deque[bool] = deque(maxlen=FORM_GAMES)

    def meetings() -> Iterator[tuple[Played, Played]]:
        """The player with each other person, since a table of 32 has a thousand pairs."""
        for game in each_game_of(viewer):
            if own := next((entry for entry in game if entry.player == player.pk), None):
                form.append(own.place == 0)
                yield from ((own, other) for other in game)

    pairs = [pair for pair in pairs_of(meetings()) if pair.player == player.pk]
    return Career(tuple(form), best_partner(pairs), nemesis(pairs))


def best_partner(pairs: Iterable[Pair]) -> Pair | None:
    """Whom a player has won most with, and of those in the fewest games."""
    proven = (pair for pair in pairs if pair.won_together >= WINS_TO_BE_BEST_PARTNER)
    return min(
        proven, key=lambda pair: (-pair.won_together, pair.together, pair.other), default=None
    )


def nemesis(pairs: Iterable[Pair]) -> Pair | None:
    """The opponent with the greatest lead over a player, in games ended ahead of each other."""
    proven = (
        pair for pair in pairs if pair.behind >= DEFEATS_TO_BE_NEMESIS and pair.behind > pair.ahead
    )
    return min(
        proven, key=lambda pair: (pair.ahead - pair.behind, pair.against, pair.other), default=None
    )


def awards_of(viewer: User, player: User) -> list[tuple[str, int]]:
    """How often the player has had each award, the most frequent first."""
    results = visible_results(viewer).filter(seat__user=player, seat__game__kind=Game.Kind.FRIENDS)
    counts: Counter[str] = Counter()
    for awards in results.values_list("awards", flat=True).iterator(_ROWS_AT_A_TIME):
        counts.update(awards)
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
