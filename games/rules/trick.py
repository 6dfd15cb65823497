"""A trick, and which of its cards fight for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .cards import Card
from .moves import SeatMove


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    """A finished trick. `choices` are the crowns, removals and additions of its wars."""

    plays: tuple[Play, ...]
    winner: Play
    choices: tuple[SeatMove, ...] = ()


def war_ranks(plays: Sequence[Play]) -> list[int]:
    """The ranks that were played twice or more, highest first."""
    counts = Counter(play.card.rank for play in plays)
    return sorted((rank for rank, count in counts.items() if count > 1), reverse=True)


def contenders(plays: Sequence[Play]) -> list[Play]:
    """The cards of the highest war, or else the one highest card."""
    if not plays:
        return []
    wars = war_ranks(plays)
    top = wars[0] if wars else max(play.card.rank for play in plays)
    return [play for play in plays if play.card.rank == top]


def share_of_top(plays: Sequence[Play], suit: str | None, *, is_over: bool) -> float:
    """A suit's part of the highest war. A highest card alone counts only if the trick `is_over`."""
    top = contenders(plays)
    if not top or (len(top) == 1 and not is_over):
        return 0
    return sum(play.card.suit == suit for play in top) / len(top)


def next_war_rank(plays: Sequence[Play], rank: int) -> int:
    """§8: the next-highest war, and after the lowest the highest again."""
    ranks = war_ranks(plays)
    return ranks[(ranks.index(rank) + 1) % len(ranks)]


def scores_after(tricks: Iterable[Trick], suits: str) -> dict[str, int]:
    """Each suit's points from these tricks: the suit of the winning card scores one."""
    scores = dict.fromkeys(suits, 0)
    for trick in tricks:
        scores[trick.winner.card.suit] += 1
    return scores
