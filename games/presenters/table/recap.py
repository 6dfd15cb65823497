"""What a reader has missed: what was done for them, and how the score moved."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games import words
from games.models import Move, Seat
from games.presenters.visit import Visit
from games.rules.events import Event, EventKind
from games.selectors.log import LoggedEvent, logged_events

from .log import was_rolled_at_once

_CARDS_NAMED = 3
_DONE_FOR_ME: dict[str, str] = {
    Move.By.PLAN: gettext_noop("Done for you: %(moves)s."),
    Move.By.STAND_IN: gettext_noop("By your stand-in: %(moves)s."),
    Move.By.FORCED: gettext_noop("Your only option: %(moves)s."),
}


@dataclass(frozen=True)
class Recap:
    since: int  # the first move that they have not seen
    until: int
    done_for_me: list[str]
    gains: list[tuple[str, int]]  # suits, with their new points

    @property
    def moves(self) -> int:
        return self.until - self.since

    @property
    def is_news(self) -> bool:
        """Whether there is more to say than the table shows by playing the moves."""
        return bool(self.done_for_me or self.gains)


def recap_of(visit: Visit, since: int | None = None) -> Recap | None:
    """What has happened from move `since`, or else since the reader's seat last looked."""
    game = visit.game
    if since is None and visit.seat:
        since = visit.seat.seen_moves or 0
    if since is None or since >= game.move_count:
        return None
    missed = [logged for logged in visit.public.lately if logged.move >= since]
    if not missed or missed[0].move > since:
        missed = logged_events(game, first_move=since)
    return Recap(
        since=since,
        until=game.move_count,
        done_for_me=_done_for(visit.seat, missed) if visit.seat else [],
        gains=_gains(missed),
    )


def _done_for(seat: Seat, missed: Sequence[LoggedEvent]) -> list[str]:
    mine = [
        logged
        for logged in missed
        if logged.event.seat == seat.number
        and logged.move >= seat.since_move
        and not was_rolled_at_once(logged.event, logged.by)  # so are everybody's
    ]
    return [
        _(sentence) % {"moves": _summary(events)}
        for by, sentence in _DONE_FOR_ME.items()
        if (events := [logged.event for logged in mine if logged.by == by])
    ]


def _summary(moves: Sequence[Event]) -> str:
    """Moves as "9 of hearts, king of spades and 2 rolls"."""
    cards = [words.card_name(move.card) for move in moves if move.card]
    more = len(cards[_CARDS_NAMED:])
    rolls = sum(move.kind is EventKind.ROLLED for move in moves)
    choices = len(moves) - len(cards) - rolls
    parts = cards[:_CARDS_NAMED]
    if more:
        parts.append(ngettext("%(n)d more card", "%(n)d more cards", more) % {"n": more})
    if rolls:
        parts.append(ngettext("%(n)d roll", "%(n)d rolls", rolls) % {"n": rolls})
    if choices:
        parts.append(ngettext("%(n)d choice", "%(n)d choices", choices) % {"n": choices})
    return words.listed(parts)


def _gains(missed: Sequence[LoggedEvent]) -> list[tuple[str, int]]:
    won = (logged.event for logged in missed if logged.event.kind is EventKind.TRICK_WON)
    return Counter(event.suit for event in won if event.suit).most_common()
