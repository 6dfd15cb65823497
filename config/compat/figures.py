"""Standings with each player's rating, which the page no longer shows."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.models import User
from games.presenters.players import FIRST_RATING
from games.selectors import figures
from games.selectors.standings import Partnership, standings_among


class PlayerStanding(NamedTuple):
    user: User
    games: int
    wins: int
    rating: float


def standings(
    viewer: User, group: Collection[User]
) -> tuple[list[PlayerStanding], list[Partnership]]:
    ranked, partnerships = standings_among(viewer, group)
    ratings = figures.ratings(figures.each_rated_game(viewer), latest=1)
    table = [
        PlayerStanding(row.user, row.games, row.wins, *ratings.get(row.user.pk, [FIRST_RATING]))
        for row in ranked
    ]
    return table, partnerships
