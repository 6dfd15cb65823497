"""What has happened at a table: the events of its moves, and its announcements."""

from typing import NamedTuple

from django.db.models import Min

from games.models import Announcement, Game, Move
from games.rules.events import Event
from games.rules.snapshot import read_events

MOST_TRICKS = 1000  # more than any table has


class LoggedEvent(NamedTuple):
    """An event, with the move that caused it. `by` is set on a move's first event only."""

    move: int
    trick: int
    event: Event
    by: str = ""


class LoggedAnnouncement(NamedTuple):
    pk: int
    after_moves: int
    kind: str
    seat: int | None
    by_admin: bool
    former: int | None
    former_name: str


def logged_events(
    game: Game, *, first_move: int = 0, first_trick: int = 0, last_trick: int = MOST_TRICKS
) -> list[LoggedEvent]:
    """Return the game's events in order, leaving out moves made since `game` was loaded."""
    moves = Move.objects.filter(
        game=game.pk,
        index__range=(first_move, game.move_count - 1),
        trick__range=(first_trick, last_trick),
    )
    return [
        LoggedEvent(index, trick, event, "" if place else by)
        for index, trick, events, by in moves.values_list("index", "trick", "events", "by")
        for place, event in enumerate(read_events(events))
    ]


def events_around(game: Game, move: int, tricks: int = MOST_TRICKS) -> list[LoggedEvent]:
    """The events of this many tricks from this move's. A final war is part of the last trick."""
    trick = Move.objects.values_list("trick", flat=True).get(game=game.pk, index=move)
    first = min(trick, game.table.tricks - 1)
    return logged_events(game, first_trick=first, last_trick=first + tricks - 1)


def trick_starts(game: Game) -> list[int]:
    """The first move of each trick, and of a final war."""
    moves = Move.objects.filter(game=game.pk, index__lt=game.move_count).order_by("trick")
    return list(moves.values("trick").annotate(first=Min("index")).values_list("first", flat=True))


def logged_announcements(game: Game) -> list[LoggedAnnouncement]:
    rows = Announcement.objects.filter(game=game.pk).order_by("pk")
    return list(map(LoggedAnnouncement._make, rows.values_list(*LoggedAnnouncement._fields)))
