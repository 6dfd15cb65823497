from games.models import Game, Seat


def record(game: Game, seats: list[Seat]) -> None:
    """Close a finished game's books."""
    game.seats.exclude(handover_key="").update(handover_key="")
