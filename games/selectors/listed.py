"""The games of a list with their seats, read in one query however many there are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.models import Game, Seat
from games.rules.snapshot import read_state
from games.rules.state import GameState


class ListedGame(NamedTuple):
    game: Game
    seats: list[Seat]
    teams: tuple[str, ...]  # by seat, once the game has ended

    @property
    def state(self) -> GameState:
        """A dealt game as its public snapshot has it, which is without the hands."""
        return read_state(self.game.snapshot, self.game.table, self.teams, hands=())


def open_games(games: Iterable[Game]) -> list[ListedGame]:
    """These games with their seats' prompts, and none of their secrets."""
    return _with_seats(games, Seat.objects.select_related("prompt"))


def ended_games(games: Iterable[Game]) -> list[ListedGame]:
    """These games with their teams, and as much of each seat as names it."""
    seats = Seat.objects.only("game", "number", "user", "name", "bot", "since_move")
    return _with_seats(games, seats.annotate(team=F("hand__team")))


def _with_seats(games: Iterable[Game], seats: QuerySet[Seat]) -> list[ListedGame]:
    games = list(games)
    seated = defaultdict(list)
    for seat in seats.filter(game__in=[game.pk for game in games]):
        seated[seat.game_id].append(seat)
    return [
        ListedGame(game, seated[game.pk], tuple(getattr(s, "team", "") for s in seated[game.pk]))
        for game in games
        # An abandoned practice game may have been tidied away between the two reads.
        if seated[game.pk] or not game.is_dealt
    ]
