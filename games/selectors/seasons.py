"""A season's table and its pairs, which are the same whoever is looking."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from games.models import Credit, Member, Season

FORM_GAMES = 5


class Played(NamedTuple):
    """One game on one player's record."""

    game: int
    player: int
    seat: int
    team: str
    place: int
    tricks: int
    awards: Sequence[str] = ()


class TableRow(NamedTuple):
    rank: int  # from 1, and the same for those who are level
    player: int
    wins: int
    tricks: int
    games: int
    form: tuple[bool, ...]  # whether they won their latest games, the oldest first


class Pair(NamedTuple):
    """How a player has done with another, and against them."""

    player: int
    other: int
    together: int
    won_together: int
    against: int
    ahead: int
    behind: int


def played_in(seasons: Collection[int]) -> dict[int, list[Played]]:
    """Each season's credits, the oldest first, with members as the players."""
    credits = Credit.objects.filter(season__in=seasons).order_by("pk")
    played = defaultdict(list)
    columns = ("season", "game", "member", "seat", "team", "place", "tricks", "awards")
    for season, *credit in credits.values_list(*columns):
        played[season].append(Played(*credit))
    return played


def table_of(played: Iterable[Played]) -> list[TableRow]:
    """Rank by wins, then by tricks, and then by fewer games."""
    wins: Counter[int] = Counter()
    tricks: Counter[int] = Counter()
    games: Counter[int] = Counter()
    form: dict[int, tuple[bool, ...]] = defaultdict(tuple)
    for entry in played:
        wins[entry.player] += entry.place == 0
        tricks[entry.player] += entry.tricks
        games[entry.player] += 1
        form[entry.player] = (*form[entry.player], entry.place == 0)[-FORM_GAMES:]
    merit = {player: (-wins[player], -tricks[player], games[player]) for player in games}
    order = sorted(merit.values())
    return sorted(
        TableRow(
            order.index(key) + 1, player, wins[player], tricks[player], games[player], form[player]
        )
        for player, key in merit.items()
    )


def leaders(table: Iterable[TableRow]) -> list[int]:
    return [row.player for row in table if row.rank == 1]


def champions_of(season: Season) -> list[Member]:
    table = table_of(played_in([season.pk])[season.pk])
    return list(Member.objects.filter(pk__in=leaders(table)))


def pairs_of(games: Iterable[Sequence[Played]]) -> list[Pair]:
    """Every two who have met, once from each side. Two who held one seat have not met."""
    counts: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for game in games:
        for one, other in permutations(game, 2):
            if one.seat == other.seat:
                continue
            count = counts[one.player, other.player]
            if one.team == other.team:
                count.update(together=1, won_together=int(one.place == 0))
            else:
                is_ahead = one.place < other.place
                count.update(against=1, ahead=int(is_ahead), behind=int(one.place > other.place))
    return [
        Pair(*who, *(count[name] for name in Pair._fields[2:])) for who, count in counts.items()
    ]


def best_partnerships(pairs: Iterable[Pair]) -> list[Pair]:
    """Those who have won together, by most wins and then by fewest games."""
    winners = (pair for pair in pairs if pair.won_together and pair.player < pair.other)
    return sorted(winners, key=lambda pair: (-pair.won_together, pair.together, pair.player))


def by_game(played: Iterable[Played]) -> Iterator[list[Played]]:
    games = defaultdict(list)
    for entry in played:
        games[entry.game].append(entry)
    return iter(games.values())
