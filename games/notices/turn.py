"""Notices that ask for a move. They name no suit, partner or card: lock screens are public."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.delivery.kinds import NoticeKind
from accounts.delivery.notice import Notice
from accounts.models import Channel, Delivery
from games import words
from games.bots.plans import Call, follow
from games.models import Move, Prompt, Seat
from games.presenters.table import log
from games.rules.events import EventKind
from games.rules.moves import Action
from games.rules.view import SeatView
from games.selectors.log import logged_events
from games.selectors.roster import Roster, roster_of
from games.selectors.state import intent_of, plan_of, prompt_of, seat_view, seats_of

from . import chat, glance
from .addressing import addressed, readers_seat
from .payloads import PromptPayload
from .queue import about_prompt

RECAP_LINES = 5
_TOO_SMALL_TO_TELL = (EventKind.PLAYED, EventKind.ROLLED)

# The first notice of a turn has no entry: its subject says what is asked.
_SUBJECTS: dict[str, object] = {
    NoticeKind.WARNING: gettext_lazy("Your time is nearly up"),
    NoticeKind.REMINDER: gettext_lazy("The table is still waiting for you"),
    NoticeKind.NUDGE: gettext_lazy("Your friends are waiting for you"),
    NoticeKind.NEW_DEADLINE: gettext_lazy("Your turn has a new deadline"),
}


def request_move(delivery: Delivery, payload: PromptPayload) -> Notice | None:
    """Write a turn notice, warning, reminder or nudge, unless the move has been made meanwhile."""
    seat = readers_seat(delivery, payload)
    if not seat:
        return None
    game = seat.game
    # The prompt comes from the last read, so that all of the notice is from before the move.
    seats = seats_of(game)
    prompt = prompt_of(seats[seat.number])
    if not prompt or prompt.turn != payload.turn or not prompt.is_for_person:
        return None
    if _is_overtaken(delivery, prompt):
        return None
    view = seat_view(game, seats, None)
    notice = Notice(
        str(_SUBJECTS.get(delivery.kind, words.HEADLINES[prompt.action])),
        lasts=game.time_for(prompt.action) or Notice.lasts,
    )
    request = str(words.REQUESTS[prompt.action])
    if delivery.channel != Channel.EMAIL:
        lines = (request, *glance.in_a_line(view), *_time_left(seat, prompt))
        return addressed(replace(notice, lines=lines), seat)
    roster = roster_of(game, seats)
    notice = replace(
        notice,
        lines=(request, *_for_this_reader(seat, seats), *_time_left(seat, prompt)),
        rows=glance.in_rows(view, roster.names),
        recap=_since_last_move(seat, view, roster),
        chat=chat.for_turn_mail(delivery, seat),
    )
    return addressed(notice, seat)


def _for_this_reader(seat: Seat, seats: list[Seat]) -> Iterator[str]:
    """What a mail's body adds for a newcomer, and for somebody who had decided ahead."""
    assert seat.user
    if not Move.objects.filter(
        game__seats__user=seat.user, seat=F("game__seats__number"), by=Move.By.PLAYER
    ).exists():
        yield _("It is the suit that scores: a trick is a point for the winning card’s suit.")
    own = seats[seat.number]
    if own.prompt.action != Action.ROLL:
        decided = follow(intent_of(plan_of(own)), seat_view(seat.game, seats, own))
        if isinstance(decided, Call) and decided.planned:
            yield _("Your plan has stopped for a decision. The table says why.")


def _is_overtaken(delivery: Delivery, prompt: Prompt) -> bool:
    """Whether a notice about a clock is out of date, or would repeat another notice."""
    if delivery.kind == NoticeKind.WARNING:
        # A clock that has gained time has a later warning to come.
        return not prompt.deadline or bool(prompt.warn_at)
    if delivery.kind == NoticeKind.NEW_DEADLINE:
        return not prompt.deadline or _is_deadline_told(delivery, prompt)
    return False


def _is_deadline_told(delivery: Delivery, prompt: Prompt) -> bool:
    """Whether the turn's first notice is yet to go, or any has gone since the deadline changed."""
    about = about_prompt(prompt)
    notices = Delivery.objects.filter(destination=delivery.destination)
    of_this_turn = notices.filter(Q(about=about) | Q(about__startswith=f"{about}:"))
    is_yet_to_go = Q(kind=NoticeKind.TURN, state=Delivery.State.PENDING)
    return of_this_turn.filter(is_yet_to_go | Q(sent_at__gte=delivery.created_at)).exists()


def _time_left(seat: Seat, prompt: Prompt) -> Iterator[str]:
    can_be_missed = seat.game.can_be_missed(prompt.action)
    if prompt.deadline:
        until = (
            _("You have until %(time)s.")
            if can_be_missed
            else _("If you have not rolled by %(time)s, it is rolled for you.")
        )
        yield until % {"time": words.local_time(prompt.deadline)}
    if seat.misses and can_be_missed:
        yield _("You missed your last turn. Miss this one, and your seat goes on autopilot.")


def _since_last_move(seat: Seat, view: SeatView, roster: Roster) -> tuple[str, ...]:
    """Return the recap for a turn mail: the tricks won since the reader's last move, and the war.

    Cards and rolls are left out. The mail shows the cards separately.
    """
    game = seat.game
    last = game.moves.filter(seat=seat.number, by=Move.By.PLAYER).values_list("index").last()
    since = last[0] if last else 0
    events = [
        logged
        for logged in logged_events(game, first_move=since)[1 if last else 0 :]
        if logged.event.kind is EventKind.TRICK_WON
        or (logged.trick == len(view.tricks) and logged.event.kind not in _TOO_SMALL_TO_TELL)
    ]
    lines = [*log.announcement_lines(roster, since + bool(last)), *log.move_lines(events, roster)]
    lines.sort(key=lambda line: line.move)
    told = [f"{line.text} ({line.mark})" if line.mark else line.text for line in lines]
    if (left_out := len(told) - RECAP_LINES) > 0:
        gap = ngettext("… %(n)d earlier event", "… %(n)d earlier events", left_out)
        told[:left_out] = [gap % {"n": left_out}]
    return tuple(told)
