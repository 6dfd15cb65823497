"""A finished game as files."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from typing import Any

from games.models import AnnouncementKind, Game, Move, Seat
from games.rules.record import write_record

from .roster import Roster, roster_of
from .state import record_of

COLUMNS = ("move", "trick", "time (UTC)", "seat", "name", "team", "action", "value", "target", "by")


def record_document(game: Game, seats: Sequence[Seat]) -> dict[str, Any]:
    """A finished game's record, with the names and times that the site adds to the format."""
    assert game.is_finished
    assert game.started_at
    assert game.ended_at
    document = write_record(record_of(game, seats))
    for entry, move in zip(document["moves"], game.moves.defer("events"), strict=True):
        entry["at"] = move.made_at.isoformat(timespec="seconds")
        if move.publicly_by != Move.By.PLAYER:
            entry["by"] = move.publicly_by
    handovers = _handovers(roster_of(game, seats))
    return document | {
        "title": game.title,
        **({"handovers": handovers} if handovers else {}),
        "names": list(map(str, seats)),
        "started": game.started_at.isoformat(timespec="seconds"),
        "finished": game.ended_at.isoformat(timespec="seconds"),
    }


def _handovers(roster: Roster) -> list[dict[str, Any]]:
    to_bots = {told.pk for told in roster.announcements if told.kind == AnnouncementKind.BOT_SEATED}
    return [
        {
            "seat": handover.seat,
            "after_moves": handover.after_moves,
            "from": handover.former_name,
            "to": "bot" if handover.pk in to_bots else "person",
        }
        for handover in roster.handovers
    ]


def moves_csv(game: Game, seats: Sequence[Seat], delimiter: str) -> str:
    """A finished game's moves as CSV. A byte order mark tells spreadsheets it is UTF-8."""
    assert game.is_finished
    roster = roster_of(game, seats)
    sheet = StringIO()
    writer = csv.writer(sheet, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for move in game.moves.defer("events"):
        names = roster.at(move.index)
        writer.writerow(
            (
                move.index,
                move.trick + 1,
                move.made_at.strftime("%Y-%m-%d %H:%M:%S"),
                move.seat,
                _as_text(names[move.seat]),
                seats[move.seat].hand.team,
                move.action,
                # "6 2" or "6-2" could be taken for a date.
                " > ".join(map(str, move.value)) if move.action == "roll" else move.value,
                _as_text(names[move.value]) if isinstance(move.value, int) else "",
                move.publicly_by,
            )
        )
    return "\ufeff" + sheet.getvalue()


def _as_text(name: str) -> str:
    """Quote a name so that no cell begins like a formula, whichever separator it is split at."""
    return re.sub(r'(^|[,;])([\s"]*[=+\-@＝＋－＠])', r"\1'\2", name)
