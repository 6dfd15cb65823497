"""Announcements are the lines in a table's log that are not moves, such as a pause."""

from games.models import AnnouncementKind, Game, Seat

from .checks import ADMIN, Actor


def announce(
    game: Game,
    kind: AnnouncementKind,
    *,
    by: Actor | None = None,
    seat: Seat | None = None,
    former: int | None = None,
    former_name: str = "",
) -> None:
    """Add a line to a locked game's log. `former` is the id of whoever had the seat until now."""
    game.announcements.create(
        after_moves=game.move_count,
        kind=kind,
        seat=seat.number if seat else None,
        former_id=former,
        former_name=former_name,
        by_admin=by is ADMIN,
    )
