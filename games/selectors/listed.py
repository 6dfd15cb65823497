"""The games of a list with their seats, read in two queries however many there are."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Prefetch

from games.models import Game, Seat
from games.rules.snapshot import read_state


class ListedGame(NamedTuple):
    game: Game
    seats: list[Seat]


class ScoreSoFar(NamedTuple):
    tricks: int  # those that are decided
    scores: dict[str, int]


def open_games(ids: Iterable[int]) -> dict[int, ListedGame]:
    """These games by id, with their seats' prompts and none of their secrets."""
    return _with_seats(ids, "prompt")


def ended_games(ids: Iterable[int]) -> dict[int, ListedGame]:
    """These games by id, with their seats' hands."""
    return _with_seats(ids, "hand")


def score_so_far(game: Game) -> ScoreSoFar:
    """How far a dealt game has come, from its public snapshot alone."""
    state = read_state(game.snapshot, game.table, teams=(), hands=())
    return ScoreSoFar(len(state.tricks), state.scores)


def _with_seats(ids: Iterable[int], related: str) -> dict[int, ListedGame]:
    seats = Prefetch("seats", Seat.objects.select_related(related))
    games = Game.objects.filter(pk__in=list(ids)).prefetch_related(seats)
    return {game.pk: ListedGame(game, list(game.seats.all())) for game in games}
