"""Stepping through a game. Before the end, only through the viewer's own eyes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.common.http import whole_number
from games.rules.cards import by_suit
from games.rules.engine import replay as play_again
from games.rules.view import view_of
from games.selectors import log
from games.selectors.state import record_of

from .access import visit_of
from .board import Board


def replay(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    game = visit.game
    if not game.snapshot:
        return redirect(f"{game.get_absolute_url()}{visit.context()['key']}")
    record = record_of(game, visit.seats)
    last = game.move_count
    at = min(whole_number(request.GET.get("at"), 0), last)
    names = visit.roster.at(at - 1)
    roster = visit.roster
    *_before, (state, _events) = play_again(record.deal, record.moves[:at])
    eyes = visit.seat.number if visit.seat else None
    if game.is_finished:
        asked = whole_number(request.GET.get("eyes"))
        eyes = asked if 0 <= asked < game.size else None
    happened = log.happenings(game)
    so_far = [h for h in happened if h.move < at and h.trick >= len(state.tricks) - 1]
    trick_starts = list({h.trick: h.move for h in reversed(happened)}.values())
    context = visit.context() | {
        "board": Board(view_of(state, eyes), names, so_far),
        "lines": list(log.move_lines((h for h in so_far if h.move == at - 1), roster, visit.seat)),
        "at": at,
        "last": last,
        "earlier": max(at - 1, 0),
        "later": min(at + 1, last),
        "earlier_trick": max((start for start in trick_starts if start < at), default=0),
        "later_trick": min((start for start in trick_starts if start > at), default=last),
        "eyes": eyes,
        "names": names,
        "access_key": visit.key,
    }
    if game.is_finished and eyes is None:
        hands = (sorted(hand, key=by_suit) for hand in state.hands)
        context["open_hands"] = list(zip(names, state.teams, hands, strict=True))
    return render(request, "history/replay.html", context)
