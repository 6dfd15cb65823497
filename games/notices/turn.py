"""Notices that ask for a move. They are made from public facts alone: lock screens are public."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.delivery.notice import Notice
from accounts.delivery.outbox import composes
from accounts.models import Channel, Delivery
from games import words
from games.models import Move, Seat
from games.selectors import log
from games.selectors.roster import roster_of
from games.selectors.state import prompt_of, seat_view, seats_of

from .addressee import addressed, addressee

RECAP_LINES = 30


@composes("turn", "warning", "reminder", "nudge")
def ask_for_move(delivery: Delivery) -> Notice | None:
    seat = addressee(delivery)
    prompt = prompt_of(seat) if seat else None
    if not (seat and prompt) or prompt.turn != delivery.facts["turn"] or prompt.unattended:
        return None
    if delivery.kind == "warning" and not prompt.deadline:
        return None
    lines = [str(words.REQUESTS[prompt.action])]
    if prompt.deadline:
        lines.append(_("You have until %(time)s.") % {"time": words.local_time(prompt.deadline)})
    if seat.misses:
        lines.append(
            _("You missed your last turn. Miss this one, and your seat goes on autopilot.")
        )
    subject = {
        "warning": _("Your time is nearly up"),
        "reminder": _("The table is still waiting for you"),
        "nudge": _("Your friends are waiting for you"),
    }.get(delivery.kind, str(words.HEADLINES[prompt.action]))
    notice = Notice(
        subject,
        tuple(lines),
        button=_("Go to the table"),
        recap=_since_last_move(seat) if delivery.channel == Channel.EMAIL else (),
        lasts=seat.game.turn_length or Notice.lasts,
    )
    return addressed(notice, seat)


def _since_last_move(seat: Seat) -> tuple[str, ...]:
    game = seat.game
    seats = seats_of(seat.game)
    last = game.moves.filter(seat=seat.number, by=Move.By.PLAYER).values_list("index").last()
    happened = log.happenings(game, first_move=last[0] if last else 0)
    if last:
        happened = happened[1:]
    lines = log.lines(game, happened, roster_of(game, seats))
    told = [f"{line.text} ({line.mark})" if line.mark else line.text for line in lines]
    if (left_out := len(told) - RECAP_LINES) > 0:
        gap = ngettext("… %(n)d earlier event", "… %(n)d earlier events", left_out)
        told[:left_out] = [gap % {"n": left_out}]
    return (*told, words.score_line(seat_view(game, seats, None).scores)) if told else ()
