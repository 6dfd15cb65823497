"""Figures about players. They count only games that the viewer sat in, so private ones stay so."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations, groupby
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, F, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from games.models import Result

_SUMS = (
    "won",
    "wars",
    "wars_won",
    "crowns",
    "crowns_to_own_suit",
    "guesses",
    "guesses_right",
    "answers",
    "seconds_waited",
)


class Placing(NamedTuple):
    game: int
    user: int | None
    team: str
    place: int


class PlayerStanding(NamedTuple):
    user: User
    games: int
    wins: int
    rating: float


class Partnership(NamedTuple):
    names: tuple[str, str]
    games: int
    wins: int


def visible_results(viewer: User) -> QuerySet[Result]:
    return Result.objects.filter(seat__game__in=viewer.seats.order_by().values("game"))


def totals(viewer: User, player: User) -> tuple[Counter[Any], Counter[Any]]:
    """A player's summed results: among people, and in other games. Dice count under their faces."""
    sums: dict[bool, Counter[Any]] = {True: Counter(), False: Counter()}
    for row in visible_results(viewer).filter(seat__user=player).values("rated", "faces", *_SUMS):
        rated = row.pop("rated")
        faces = dict(enumerate(row.pop("faces"), 1))
        sums[rated]["games"] += 1
        sums[rated].update({name: int(number) for name, number in row.items()})
        sums[rated].update(faces)
    return sums[True], sums[False]


def luck(ones: int, dice: int) -> float:
    """How many standard deviations the number of ones lies from a sixth."""
    return (ones - dice / 6) / math.sqrt(dice * 5 / 36) if dice else 0


def rated_games(viewer: User) -> list[list[Placing]]:
    """The viewer's games among people, oldest first, each as its seats' placings."""
    rows = visible_results(viewer).filter(rated=True).order_by("seat__game__ended_at", "seat__game")
    # Negative, since a restored site may give a deleted account's id to a newcomer.
    player = Coalesce("seat__user", -F("former"), output_field=BigIntegerField())
    placings = map(Placing._make, rows.values_list("seat__game", player, "team", "place"))
    return [list(seats) for _game, seats in groupby(placings, lambda placing: placing.game)]


def ratings(games: Iterable[list[Placing]]) -> dict[int, list[float]]:
    """Each person's rating after each of their games."""
    from openskill.models import PlackettLuce  # loaded on first use, to keep the site small

    model = PlackettLuce()
    current: dict[int | None, Any] = {}
    history: dict[int, list[float]] = defaultdict(list)
    for game in games:
        teams = _teams(game)
        before = [[current.get(seat.user) or model.rating() for seat in team] for team in teams]
        after = model.rate(before, ranks=[team[0].place for team in teams])
        for team, rated in zip(teams, after, strict=True):
            for seat, rating in zip(team, rated, strict=True):
                if seat.user:
                    current[seat.user] = rating
                    history[seat.user].append(rating.mu * 40)  # so that a newcomer has 1000
    return history


def standings(
    viewer: User, group: Collection[User]
) -> tuple[list[PlayerStanding], list[Partnership]]:
    """Rank a group over the games where most of it sat. With no group: everyone, in every game."""
    games = rated_games(viewer)
    people = {user.pk: user for user in group}
    if people:
        games = [game for game in games if _most_sat_in(game, people)]
    else:
        rated = visible_results(viewer).filter(rated=True).values("seat__user")
        people = {user.pk: user for user in User.objects.filter(pk__in=rated)}
    # By one person's id, and by a pair's.
    played: Counter[tuple[int, ...]] = Counter()
    won: Counter[tuple[int, ...]] = Counter()
    for team in (team for game in games for team in _teams(game)):
        members = sorted(seat.user for seat in team if seat.user and seat.user in people)
        for who in (*combinations(members, 1), *combinations(members, 2)):
            played[who] += 1
            won[who] += team[0].place == 0
    rating = ratings(games)
    table = [
        PlayerStanding(user, played[pk,], won[pk,], rating[pk][-1])
        for pk, user in people.items()
        if played[pk,]
    ]
    pairs = [
        Partnership((people[who[0]].name, people[who[1]].name), played[who], won[who])
        for who in played
        if len(who) == 2 and won[who]
    ]
    # The added games keep one lucky win from topping the list.
    pairs.sort(key=lambda pair: -pair.wins / (pair.games + 2))
    return sorted(table, key=lambda standing: -standing.rating), pairs[:10]


def _teams(game: list[Placing]) -> list[list[Placing]]:
    suits = sorted({seat.team for seat in game})
    return [[seat for seat in game if seat.team == suit] for suit in suits]


def _most_sat_in(game: list[Placing], people: Collection[int]) -> bool:
    return 2 * sum(seat.user in people for seat in game) > len(people)
