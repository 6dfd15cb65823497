"""The table's log: moves and announcements, as lines in the reader's language."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.prepared import prepared
from games import words
from games.models import Announcement, Game, Move, Seat
from games.rules.events import Event
from games.rules.snapshot import read_events

from .roster import Roster

_Kind = Announcement.Kind
_ANNOUNCEMENTS: dict[str, str] = {
    _Kind.PAUSED: gettext_noop("%(who)s stopped the clocks."),
    _Kind.RESUMED: gettext_noop("%(who)s started the clocks again."),
    _Kind.EXTENDED: gettext_noop("%(who)s gave more time."),
    _Kind.REMINDED: gettext_noop("%(who)s sent a reminder."),
    _Kind.HURRIED: gettext_noop("%(who)s sent for the stand-in."),
    _Kind.AUTOPILOT_ON: gettext_noop("%(name)s is on autopilot."),
    _Kind.AUTOPILOT_OFF: gettext_noop("%(name)s is back."),
    _Kind.BOT_SEATED: gettext_noop("The bot %(name)s took over from %(former)s."),
    _Kind.PERSON_SEATED: gettext_noop("%(name)s took over from %(former)s."),
    _Kind.NEW_HOST: gettext_noop("%(name)s is the host now."),
    _Kind.CLOSING: gettext_noop("Nobody is playing, so the table will close soon."),
    _Kind.CANCELLED: gettext_noop("The game was cancelled."),
    _Kind.REVEALED: gettext_noop("An admin has looked at all hands and teams."),
    _Kind.MESSAGE_HIDDEN: gettext_noop("An admin hid a message."),
    _Kind.AUDITED: gettext_noop("An admin checked the game against its moves."),
}
_OWN_MARKS: dict[str, str] = {
    Move.By.PLAN: gettext_noop("as you planned"),
    Move.By.FORCED: gettext_noop("your only option"),
}


class Happening(NamedTuple):
    """An event, with the move that caused it. `by` is set on a move's first event only."""

    move: int
    trick: int
    event: Event
    by: str = ""


class Line(NamedTuple):
    key: str
    move: int
    kind: str
    text: str
    section: int = 0
    mark: str = ""


def happenings(game: Game, *, first_move: int = 0, first_trick: int = 0) -> list[Happening]:
    rows = _moves(game.pk, first_move, game.move_count, first_trick)
    return [
        Happening(index, trick, event, "" if place else by)
        for index, trick, events, by in rows
        for place, event in enumerate(read_events(events))
    ]


@prepared
def _moves(game: int, first: int, end: int, first_trick: int) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(game=game, index__gte=first, index__lt=end, trick__gte=first_trick)
    return moves.values_list("index", "trick", "events", "by")


def lines(game: Game, happened: Sequence[Happening], roster: Roster) -> list[Line]:
    """With the announcements that were made among and after these happenings."""
    since = happened[0].move if happened else game.move_count
    told = [*announcements(game, roster, since), *move_lines(happened, roster)]
    return sorted(told, key=lambda line: line.move)


def announcements(game: Game, roster: Roster, since: int = 0) -> list[Line]:
    formers = {handover.pk: handover.former_name for handover in roster.handovers}
    told = []
    for pk, after_moves, kind, seat, by_admin in _announcements(game.pk, since):
        text = _(_ANNOUNCEMENTS[kind]) % {
            "who": _("An admin") if by_admin else _("The host"),
            "name": seat is not None and roster.at_announcement(pk)[seat],
            "former": formers.get(pk),
        }
        mark = _("by an admin") if by_admin and pk in formers else ""
        told.append(Line(f"note-{pk}", after_moves, "announcement", text, mark=mark))
    return told


@prepared
def _announcements(game: int, since: int) -> QuerySet[Announcement, Any]:
    rows = Announcement.objects.filter(game=game, after_moves__gte=since).order_by("pk")
    return rows.values_list("pk", "after_moves", "kind", "seat", "by_admin")


def move_lines(
    happened: Iterable[Happening], roster: Roster, reader: Seat | None = None
) -> Iterator[Line]:
    for index, _trick, event, by in happened:
        mark = _("by the stand-in") if by == Move.By.STAND_IN else ""
        own = reader and event.seat == reader.number and index >= reader.since_move
        if own and by in _OWN_MARKS:
            mark = _(_OWN_MARKS[by])
        text = words.sentence(event, roster.at(index))
        yield Line(f"{index}-{event.kind}", index, event.kind, text, words.section(event), mark)
