"""Notices that ask for a move. They are made from public facts alone: lock screens are public."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.delivery.kinds import NoticeKind
from accounts.delivery.notice import Notice
from accounts.models import Channel, Delivery
from games import words
from games.models import Move, Seat
from games.presenters import log
from games.selectors.log import logged_events
from games.selectors.roster import roster_of
from games.selectors.state import prompt_of, seat_view, seats_of

from .addressing import addressed, readers_seat
from .payloads import PromptPayload

RECAP_LINES = 30

# The first notice of a turn has no entry: its subject says what is asked.
_SUBJECTS: dict[str, object] = {
    NoticeKind.WARNING: gettext_lazy("Your time is nearly up"),
    NoticeKind.REMINDER: gettext_lazy("The table is still waiting for you"),
    NoticeKind.NUDGE: gettext_lazy("Your friends are waiting for you"),
}


def request_move(delivery: Delivery, payload: PromptPayload) -> Notice | None:
    """Write a turn notice, warning, reminder or nudge, unless the move has been made meanwhile."""
    seat = readers_seat(delivery, payload)
    prompt = prompt_of(seat) if seat else None
    if not (seat and prompt) or prompt.turn != payload.turn or prompt.unattended:
        return None
    if delivery.kind == NoticeKind.WARNING and not prompt.deadline:
        return None
    lines = [str(words.REQUESTS[prompt.action])]
    if prompt.deadline:
        lines.append(_("You have until %(time)s.") % {"time": words.local_time(prompt.deadline)})
    if seat.misses:
        lines.append(
            _("You missed your last turn. Miss this one, and your seat goes on autopilot.")
        )
    notice = Notice(
        str(_SUBJECTS.get(delivery.kind, words.HEADLINES[prompt.action])),
        tuple(lines),
        recap=_since_last_move(seat) if delivery.channel == Channel.EMAIL else (),
        lasts=seat.game.turn_length or Notice.lasts,
    )
    return addressed(notice, seat)


def _since_last_move(seat: Seat) -> tuple[str, ...]:
    """The log since the seat's own last move, and then the score."""
    game = seat.game
    seats = seats_of(game)
    last = game.moves.filter(seat=seat.number, by=Move.By.PLAYER).values_list("index").last()
    events = logged_events(game, first_move=last[0] if last else 0)
    if last:
        events = events[1:]
    lines = log.lines(game, events, roster_of(game, seats))
    told = [f"{line.text} ({line.mark})" if line.mark else line.text for line in lines]
    if (left_out := len(told) - RECAP_LINES) > 0:
        gap = ngettext("… %(n)d earlier event", "… %(n)d earlier events", left_out)
        told[:left_out] = [gap % {"n": left_out}]
    if not told:
        return ()
    return (*told, words.score_line(seat_view(game, seats, None).scores))
