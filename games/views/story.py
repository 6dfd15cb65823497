"""A finished game: its tricks and wars, and its record."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from games.rules.events import Kind
from games.rules.record import write_record
from games.selectors import log
from games.selectors.state import record_of

from .access import visit_of


def story(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        return redirect(visit.game)
    view, names = visit.view, visit.names
    fought = (h for h in log.happenings(visit.game) if h.event.kind is not Kind.PLAYED)
    lines = {n: list(log.move_lines(hs, names)) for n, hs in groupby(fought, lambda h: h.trick)}
    context = visit.context() | {
        "teams": [
            (suit, points, [names[n] for n, team in enumerate(view.teams or ()) if team == suit])
            for suit, points in sorted(view.scores.items(), key=lambda score: -score[1])
        ],
        "tricks": [
            ([(names[p.seat], p.card, p == trick.winner) for p in trick.plays], lines[number])
            for number, trick in enumerate(view.tricks)
        ],
        "final_war": lines.get(len(view.tricks)),
    }
    return render(request, "history/story.html", context)


def record(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        raise Http404
    document = write_record(record_of(visit.game, visit.seats)) | {"names": visit.names}
    response = JsonResponse(document, json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = content_disposition_header(True, f"game-{code}.json") or ""
    return response
