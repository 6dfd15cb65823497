"""What is stored about a finished game, beyond its log."""

from django.db.models import Q

from games.models import Analysis, Game, Move, Result, Seat
from games.rules.moves import Action


def analysis_of(game: Game) -> Analysis | None:
    return Analysis.objects.filter(game=game.pk).first()


def awards_by_seat(game: Game) -> dict[int, list[str]]:
    return dict(Result.objects.filter(seat__game=game.pk).values_list("seat__number", "awards"))


def was_planned(game: Game, move: int) -> bool:
    return game.moves.filter(index=move, by=Move.By.PLAN).exists()


def tricks_played_for(seat: Seat) -> set[int]:
    """The tricks in which a stand-in or an earlier holder chose for this seat."""
    by_others = Q(by=Move.By.STAND_IN) | Q(index__lt=seat.since_move)
    moves = Move.objects.filter(by_others, game=seat.game_id, seat=seat.number)
    return set(moves.exclude(action=Action.ROLL).values_list("trick", flat=True))
