"""The table's log: the last trick, and moves and announcements in the reader's language."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import words
from games.models import AnnouncementKind, Game, Move, Seat
from games.rules.cards import Card
from games.rules.events import Event, EventKind
from games.rules.trick import Trick
from games.selectors.log import LoggedEvent
from games.selectors.roster import Roster

_ANNOUNCEMENTS: dict[str, str] = {
    AnnouncementKind.PAUSED: gettext_noop("%(who)s stopped the clocks."),
    AnnouncementKind.RESUMED: gettext_noop("%(who)s started the clocks again."),
    AnnouncementKind.EXTENDED: gettext_noop("%(who)s gave more time."),
    AnnouncementKind.REMINDED: gettext_noop("%(who)s sent a reminder."),
    AnnouncementKind.HURRIED: gettext_noop("%(who)s sent for the stand-in."),
    AnnouncementKind.AUTOPILOT_ON: gettext_noop("%(name)s is on autopilot."),
    AnnouncementKind.AUTOPILOT_OFF: gettext_noop("%(name)s is back."),
    AnnouncementKind.BOT_SEATED: gettext_noop("The bot %(name)s took over from %(former)s."),
    AnnouncementKind.PERSON_SEATED: gettext_noop("%(name)s took over from %(former)s."),
    AnnouncementKind.RENAMED: gettext_noop("%(name)s used to be called %(former)s."),
    AnnouncementKind.NEW_HOST: gettext_noop("%(name)s is the host now."),
    AnnouncementKind.CLOSING: gettext_noop("Nobody is playing, so the table will close soon."),
    AnnouncementKind.CANCELLED: gettext_noop("The game was cancelled."),
    AnnouncementKind.REVEALED: gettext_noop("An admin has looked at all hands and teams."),
    AnnouncementKind.MESSAGE_HIDDEN: gettext_noop("An admin hid a message."),
    AnnouncementKind.AUDITED: gettext_noop("An admin checked the game against its moves."),
}
_IN_A_NEW_BROWSER = gettext_noop("The seat of %(name)s has passed to a new browser.")
_OWN_MARKS: dict[str, str] = {
    Move.By.PLAN: gettext_noop("done for you"),
    Move.By.FORCED: gettext_noop("your only option"),
}


class LogLine(NamedTuple):
    key: str  # the same on every page, so that an update can keep the line in place
    move: int
    kind: str
    text: str
    mark: str  # who really made the move, where the reader may know
    section: int = 0  # the § of the rules that made it happen


def lines(game: Game, happened: Sequence[LoggedEvent], roster: Roster) -> list[LogLine]:
    """These events' lines, with the announcements that were made among and after them."""
    since = happened[0].move if happened else game.move_count
    told = [*announcement_lines(roster, since), *move_lines(happened, roster)]
    return sorted(told, key=lambda line: line.move)


def announcement_lines(roster: Roster, since: int = 0) -> list[LogLine]:
    """A line for each announcement from move `since` on."""
    formers = {handover.pk: handover.former_name for handover in roster.handovers}
    told = []
    for pk, after_moves, kind, seat, by_admin, _former, old_name in roster.announcements:
        if after_moves < since:
            continue
        if kind == AnnouncementKind.RENAMED and not old_name:
            continue  # they have deleted their account
        name = "" if seat is None else roster.at_announcement(pk)[seat]
        if seat is not None and kind == AnnouncementKind.RENAMED:
            name = roster.renamed_to(pk, seat)
        is_same_name = kind == AnnouncementKind.PERSON_SEATED and name == old_name
        text = _(_IN_A_NEW_BROWSER if is_same_name else _ANNOUNCEMENTS[kind]) % {
            "who": _("An admin") if by_admin else _("The host"),
            "name": name,
            "former": formers.get(pk, old_name),
        }
        mark = _("by an admin") if by_admin and pk in formers else ""
        told.append(LogLine(f"note-{pk}", after_moves, "announcement", text, mark=mark))
    return told


def move_lines(
    happened: Iterable[LoggedEvent], roster: Roster, reader: Seat | None = None
) -> Iterator[LogLine]:
    """A line for each event. Only the `reader`'s own are marked as planned or forced."""
    for index, _trick, event, by in happened:
        mark = _("by the stand-in") if by == Move.By.STAND_IN else ""
        own = reader and event.seat == reader.number and index >= reader.since_move
        if own and by in _OWN_MARKS:
            mark = _("rolled for you") if was_rolled_at_once(event, by) else _(_OWN_MARKS[by])
        text = words.sentence(event, roster.at(index))
        yield LogLine(f"{index}-{event.kind}", index, event.kind, text, mark, words.section(event))


def was_rolled_at_once(event: Event, by: str) -> bool:
    return by == Move.By.FORCED and event.kind is EventKind.ROLLED


class TrickCard(NamedTuple):
    name: str
    card: Card
    die: int | None  # the last that the seat rolled
    won: bool


class PastTrick(NamedTuple):
    cards: tuple[TrickCard, ...]
    war: str


def last_trick(
    tricks: Sequence[Trick], lately: Sequence[LoggedEvent], roster: Roster
) -> PastTrick | None:
    """Lay out the latest finished trick from its own events."""
    happened = [logged for logged in lately if logged.trick == len(tricks) - 1]
    if not happened:
        return None
    trick = tricks[-1]
    events = [logged.event for logged in happened]
    played_at = {one.event.seat: one.move for one in happened if one.event.kind is EventKind.PLAYED}
    dice = {event.seat: event.faces[-1] for event in events if event.kind is EventKind.ROLLED}
    wars = [words.war_name(event.rank) for event in events if event.kind is EventKind.WAR_BEGAN]
    cards = (
        TrickCard(roster.at(played_at[seat])[seat], card, dice.get(seat), seat == trick.winner.seat)
        for seat, card in trick.plays
    )
    return PastTrick(tuple(cards), " → ".join(wars))
