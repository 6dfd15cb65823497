"""A finished game: its story, its proof and its files."""

from itertools import accumulate, groupby
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_POST

from accounts.common.files import download, json_file
from accounts.common.http import SignedInRequest
from accounts.links import absolute
from accounts.models import User
from games.selectors import downloads, log, talk
from games.selectors.state import record_of
from games.selectors.tricks import past_trick
from games.services import options

from .access import Visit, visit_of
from .chart import chart


def story(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_of(request, code)
    game = visit.game
    if not game.is_finished:
        return redirect(f"{game.get_absolute_url()}{visit.context()['key']}")
    view = visit.view
    roster = visit.roster
    happened = {n: list(part) for n, part in groupby(log.happenings(game), lambda h: h.trick)}
    won_by = [trick.winner.card.suit for trick in view.tricks]
    scores = {s: list(accumulate((won == s for won in won_by), initial=0)) for s in view.scores}
    share_link = game.share_key and absolute(
        f"{reverse('story', args=[code])}?key={game.share_key}"
    )
    context = visit.context() | {
        **_teams(visit),
        "chart": chart(scores),
        "lead_was_shared": view.lead_was_shared,
        "tricks": [past_trick(trick, happened[n], roster) for n, trick in enumerate(view.tricks)],
        "final_war": list(log.move_lines(happened.get(len(view.tricks), ()), roster)),
        "announcements": log.announcements(game, roster),
        "chat": talk.chat(game, visit.seats, roster, visit.seat, whole=True)[::-1],
        "proof": _proof(visit),
        "share_link": visit.seat and share_link,
    }
    return render(request, "history/story.html", context)


@require_POST
def share(request: SignedInRequest, code: str) -> HttpResponse:
    game = visit_of(request, code, seated=True).game
    options.share(game, request.user, shared="on" in request.POST)
    return redirect("story", code)


def record(request: HttpRequest, code: str) -> HttpResponse:
    visit = _finished(request, code)
    return json_file(downloads.record_document(visit.game, visit.seats), f"game-{code}.json")


def moves(request: HttpRequest, code: str) -> HttpResponse:
    visit = _finished(request, code)
    # Where the comma is the decimal mark, spreadsheets split at semicolons.
    sheet = downloads.moves_csv(visit.game, visit.seats, ";" if get_language() == "nb" else ",")
    return download(sheet, "text/csv", f"game-{code}.csv")


def _finished(request: HttpRequest, code: str) -> Visit:
    visit = visit_of(request, code)
    if not visit.game.is_finished:
        raise Http404
    return visit


def _teams(visit: Visit) -> dict[str, Any]:
    """Only those who played get links to each other's pages."""
    people = User.objects.filter(seats__game=visit.game) if visit.seat else User.objects.none()
    codes = dict(people.values_list("seats__number", "code"))
    view = visit.view
    members = list(zip(view.teams or (), visit.names, strict=True))
    ranked = sorted(view.scores.items(), key=lambda score: (score[0] != view.winner, -score[1]))
    return {
        "teams": [
            (suit, points, [(m[1], codes.get(n)) for n, m in enumerate(members) if m[0] == suit])
            for suit, points in ranked
        ],
        "group": len(codes) > 1 and urlencode({"with": list(codes.values())}, doseq=True),
    }


def _proof(visit: Visit) -> dict[str, Any] | None:
    played = record_of(visit.game, visit.seats)
    if not played.chance:
        return None
    try:
        played.chance.check(played.deal, played.moves)
        holds = True
    except ValueError:
        holds = False
    # It came from a seat's first occupant.
    changed = {handover.seat for handover in visit.roster.handovers}
    added = [s.anonymous if s.number in changed else str(s) for s in visit.seats if s.contribution]
    return {"holds": holds, "seed": played.chance.seed, "added": added}
