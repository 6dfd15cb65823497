"""What is stored about a finished game, beyond its log."""

from games.models import Analysis, Game, Move, Result


def analysis_of(game: Game) -> Analysis | None:
    return Analysis.objects.filter(game=game.pk).first()


def awards_by_seat(game: Game) -> dict[int, list[str]]:
    return dict(Result.objects.filter(seat__game=game.pk).values_list("seat__number", "awards"))


def was_planned(game: Game, move: int) -> bool:
    return game.moves.filter(index=move, by=Move.By.PLAN).exists()
