"""A group's seasons: the table, the games behind it, and the pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from games import words
from games.models import Game, Group, Member, Season
from games.selectors import groups, listed, seasons
from games.selectors.seasons import Pair, Played

from . import sharing
from .awards import GivenAward, given_awards
from .headline import headline
from .links import game_path

SEASONS_A_PAGE = 10
MOST_PARTNERSHIPS = 5


class SeasonRow(NamedTuple):
    rank: int
    name: str
    is_me: bool
    wins: int
    tricks: int
    games: int
    form: tuple[bool, ...]
    awards: int


class CountedGame(NamedTuple):
    number: int
    winner: str
    winners: list[str]  # none if bots won
    ended_at: datetime | None
    path: str  # empty if the reader may not open it, and so is the headline
    headline: str


class NamedPair(NamedTuple):
    names: tuple[str, str]
    record: Pair


class Rivalries(NamedTuple):
    name: str
    is_me: bool
    opponents: list[NamedPair]


@dataclass(frozen=True)
class SeasonSummary:
    number: int
    games_played: int
    length: int
    last_day: datetime | None
    champions: str  # in words, once it has ended
    share: sharing.Share | None
    rows: list[SeasonRow]
    games: list[CountedGame]  # the latest first


@dataclass(frozen=True)
class SeasonPage:
    season: SeasonSummary
    partnerships: list[NamedPair]
    rivalries: list[Rivalries]
    awards: Sequence[GivenAward]


class PastSeason(NamedTuple):
    number: int
    games: int
    ended_at: datetime | None
    leaders: list[str]


def latest_season(me: Member, names: Mapping[int, str], most_games: int) -> SeasonSummary | None:
    """The season that is running, or until the next has a game, the one that has ended."""
    season = me.group.seasons.order_by("number").last()
    return _summary(season, me, names, _played(season), most_games) if season else None


def season_page(season: Season, me: Member) -> SeasonPage:
    names = names_in(me.group)
    played = _played(season)
    summary = _summary(season, me, names, played, season.games)
    pairs = seasons.pairs_of(seasons.by_game(played))

    def named(pair: Pair) -> NamedPair:
        return NamedPair((names[pair.player], names[pair.other]), pair)

    opponents: dict[int, list[NamedPair]] = {row.player: [] for row in seasons.table_of(played)}
    for pair in sorted(pairs, key=lambda pair: (pair.behind - pair.ahead, pair.other)):
        if pair.against:
            opponents[pair.player].append(named(pair))
    return SeasonPage(
        season=summary,
        partnerships=list(map(named, seasons.best_partnerships(pairs)[:MOST_PARTNERSHIPS])),
        rivalries=[
            Rivalries(names[player], player == me.pk, met)
            for player, met in opponents.items()
            if met
        ],
        awards=given_awards(((entry.player, entry.awards) for entry in played), names),
    )


def all_seasons(group: Group, page_number: str | None) -> "Page[PastSeason]":
    names = names_in(group)
    page: Page = Paginator(group.seasons.order_by("-number"), SEASONS_A_PAGE).get_page(page_number)
    played = seasons.played_in([season.pk for season in page])
    page.object_list = [
        PastSeason(
            season.number,
            season.games,
            season.ended_at,
            [names[leader] for leader in seasons.leaders(seasons.table_of(played[season.pk]))],
        )
        for season in page
    ]
    return page


def names_in(group: Group) -> dict[int, str]:
    return {member.pk: str(member) for member in group.members.all()}


def last_day(group: Group) -> datetime | None:
    """Noon on the season's last day, which is that same day for any reader."""
    return group.season_ends_at and group.season_ends_at - timedelta(hours=12)


def _played(season: Season) -> list[Played]:
    return seasons.played_in([season.pk])[season.pk]


def _summary(
    season: Season, me: Member, names: Mapping[int, str], played: list[Played], most_games: int
) -> SeasonSummary:
    table = seasons.table_of(played)
    champions = [names[leader] for leader in seasons.leaders(table) if season.ended_at]
    latest = list(seasons.by_game(played))[::-1][:most_games]
    awards = Counter(entry.player for entry in played for _award in entry.awards)
    return SeasonSummary(
        number=season.number,
        games_played=season.games,
        length=me.group.season_length,
        last_day=last_day(me.group),
        champions=words.champions(season.number, champions) if champions else "",
        share=sharing.champions(me.group, season.number, champions) if champions else None,
        rows=[
            SeasonRow(
                row.rank, names[row.player], row.player == me.pk, *row[2:], awards[row.player]
            )
            for row in table
        ],
        games=_counted_games(latest, me, names),
    )


def _counted_games(
    played: Sequence[list[Played]], me: Member, names: Mapping[int, str]
) -> list[CountedGame]:
    ids = [entries[0].game for entries in played]
    mine = set(
        Game.objects.filter(groups.had_a_seat(me.user_id), pk__in=ids).values_list("pk", flat=True)
    )
    games = listed.ended_games(ids)
    counted = []
    for entries in played:
        game, seats = games[entries[0].game]
        may_open = game.pk in mine or groups.may_watch(me, game)
        winners = [names[entry.player] for entry in entries if entry.place == 0]
        path = game_path("story", game.code) if may_open else ""
        line = headline(game, seats) if may_open else ""
        counted.append(CountedGame(game.number, game.winner, winners, game.ended_at, path, line))
    return counted
