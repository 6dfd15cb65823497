"""What a player has missed since they last looked at the table."""

from dataclasses import dataclass

from games.rules.events import EventKind
from games.selectors.log import logged_events

from .log import LogLine, move_lines
from .visit import Visit

RECAP_LINES = 6
_DECISIVE = (EventKind.CROWNED, EventKind.REMOVED, EventKind.ADDED, EventKind.TRICK_WON)


@dataclass(frozen=True)
class Recap:
    since: int  # the first move that they have not seen
    moves: int
    lines: list[LogLine]


def recap_of(visit: Visit) -> Recap | None:
    """The latest events in full, and before them only those that decided something."""
    game = visit.game
    seen = visit.seat.seen_moves if visit.seat else None
    if seen is None or seen >= game.move_count:
        return None
    missed = [logged for logged in visit.at_version.lately if logged.move >= seen]
    if not missed or missed[0].move > seen:
        missed = logged_events(game, first_move=seen)
    decisive = [logged for logged in missed[:-RECAP_LINES] if logged.event.kind in _DECISIVE]
    shown = decisive[-RECAP_LINES:] + missed[-RECAP_LINES:]
    return Recap(
        since=seen,
        moves=game.move_count - seen,
        lines=list(move_lines(shown, visit.roster, visit.seat)),
    )
