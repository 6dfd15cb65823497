"""A group's seasons: the table, the games behind it, and the pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator

from games import words
from games.models import Game, Group, Member, Season
from games.presenters import share_texts
from games.presenters.paths import game_path
from games.presenters.story.headline import headline_of
from games.presenters.story.results import GivenAward, given_awards
from games.selectors import groups, listed, pairs, standings
from games.selectors.groups import members_by_id
from games.selectors.pairs import Pair, Played
from games.selectors.standings import Totals

SEASONS_A_PAGE = 10
MOST_PARTNERSHIPS = 5
MOST_GUESSERS = 3


class StandingRow(NamedTuple):
    """One line of a season's table, or of the standings, which have no form or awards."""

    rank: int
    name: str
    code: str  # of the player's page, unless their account is deleted
    is_me: bool
    totals: Totals
    form: tuple[bool, ...] = ()
    awards: int = 0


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


class SeasonGuesser(NamedTuple):
    name: str
    right: int
    made: int


@dataclass(frozen=True)
class SeasonSummary:
    number: int
    games_played: int
    length: int
    last_day: datetime | None
    champions: str  # in words, once it has ended
    share: share_texts.Share | None
    rows: list[StandingRow]
    games: list[CountedGame]  # the latest first


@dataclass(frozen=True)
class SeasonPage:
    season: SeasonSummary
    partnerships: list[NamedPair]
    rivals: list[NamedPair]  # the reader's
    awards: Sequence[GivenAward]
    guessers: list[SeasonGuesser]


class PastSeason(NamedTuple):
    number: int
    games: int
    ended_at: datetime | None
    leaders: list[str]


def latest_season(me: Member, members: Mapping[int, Any], most_games: int) -> SeasonSummary | None:
    """The season that is running, or until the next has a game, the one that has ended."""
    season = me.group.seasons.order_by("number").last()
    return _summary(season, me, members, _games_of(season), most_games) if season else None


def season_page(season: Season, me: Member) -> SeasonPage:
    members = members_by_id(me.group)
    names = {pk: str(member) for pk, member in members.items()}
    games = _games_of(season)
    met = pairs.pairs_of(games)

    def named(pair: Pair) -> NamedPair:
        return NamedPair((names[pair.player], names[pair.other]), pair)

    mine = (pair for pair in met if pair.player == me.pk and pair.against)
    rivals = sorted(mine, key=lambda pair: (pair.behind - pair.ahead, pair.other))
    partnerships = pairs.best_partnerships(pair for pair in met if pair.player < pair.other)
    return SeasonPage(
        season=_summary(season, me, members, games, season.games),
        partnerships=list(map(named, partnerships[:MOST_PARTNERSHIPS])),
        rivals=list(map(named, rivals)),
        awards=given_awards(((one.player, one.awards) for one in chain(*games)), names),
        guessers=[
            SeasonGuesser(names[member], right, made)
            for member, right, made in standings.guesses_in(season)[:MOST_GUESSERS]
        ],
    )


def all_seasons(group: Group, page_number: str | None) -> "Page[PastSeason]":
    page: Page = Paginator(group.seasons.order_by("-number"), SEASONS_A_PAGE).get_page(page_number)
    leaders = standings.champions_of(page)
    page.object_list = [
        PastSeason(season.number, season.games, season.ended_at, leaders[season.pk])
        for season in page
    ]
    return page


def last_day(group: Group) -> datetime | None:
    """Noon on the season's last day, which is that same day for any reader."""
    return group.season_ends_at and group.season_ends_at - timedelta(hours=12)


def _games_of(season: Season) -> list[list[Played]]:
    return pairs.games_of(season.credits.all(), "member")


def _summary(
    season: Season,
    me: Member,
    members: Mapping[int, Any],
    games: list[list[Played]],
    most_games: int,
) -> SeasonSummary:
    awards = Counter(one.player for one in chain(*games) for _award in one.awards)
    forms = pairs.forms_in(games)
    rows = [
        StandingRow(
            rank=rank,
            name=str(members[pk]),
            code=members[pk].code or "",
            is_me=pk == me.pk,
            totals=totals,
            form=forms[pk],
            awards=awards[pk],
        )
        for rank, pk, totals in standings.ranked(standings.totals_by_member(season.credits.all()))
    ]
    champions = [row.name for row in rows if row.rank == 1 and season.ended_at]
    return SeasonSummary(
        number=season.number,
        games_played=season.games,
        length=me.group.season_length,
        last_day=last_day(me.group),
        champions=words.champions(season.number, champions) if champions else "",
        share=share_texts.champions(me.group, season.number, champions) if champions else None,
        rows=rows,
        games=_counted_games(games[::-1][:most_games], me, members),
    )


def _counted_games(
    played: Sequence[list[Played]], me: Member, members: Mapping[int, Any]
) -> list[CountedGame]:
    by_game = {entries[0].game: entries for entries in played}
    games = {one.game.pk: one for one in listed.ended_games(Game.objects.filter(pk__in=by_game))}
    counted = []
    for pk, entries in by_game.items():
        game, seats, _teams = games[pk]
        may_open = any(entry.player == me.pk for entry in entries) or groups.may_watch(me, game)
        winners = [str(members[entry.player]) for entry in entries if entry.place == 0]
        path = game_path("story", game.code) if may_open else ""
        line = headline_of(games[pk].state, seats) if may_open else ""
        counted.append(CountedGame(game.number, game.winner, winners, game.ended_at, path, line))
    return counted
