"""How a finished game came out, for its story, its preview and the text that shares it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import words
from games.models import Game
from games.rules.view import SeatView


class TeamResult(NamedTuple):
    suit: str
    points: int
    seats: list[int]
    names: list[str]


def teams_of(view: SeatView, names: Sequence[str]) -> list[TeamResult]:
    """The teams, with the winners first and the others by their points."""
    teams = {suit: TeamResult(suit, points, [], []) for suit, points in view.scores.items()}
    for seat, suit in enumerate(view.teams or ()):
        teams[suit].seats.append(seat)
        teams[suit].names.append(names[seat])
    return sorted(teams.values(), key=lambda team: (team.suit != view.winner, -team.points))


def verdict(game: Game) -> str:
    return _("The game is won by %(suit)s!") % {"suit": words.suit_name(game.winner)}
